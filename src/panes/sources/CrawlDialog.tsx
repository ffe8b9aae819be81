import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { FollowersReport, Quote } from "../../../protocol/posts/followers";
import { readQuantity, type Typed } from "../../../protocol/trading/typed";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Confirm } from "../../ui/dialogs/Confirm";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Field } from "../../ui/forms/Field";
import { Receipt } from "../../ui/display/Receipt";
import { Spinner } from "../../ui/feedback/Spinner";
import { muted } from "../../ui/styles/text.css";
import { CrawlProgress } from "./CrawlProgress";
import { useIsPractice } from "./parts";
import { type CrawlOrder, followersQuery, orderCrawl } from "./requests";
import { describeIndex, dollars, isUnderWay, whole } from "./labels";

const FRAME = { title: "Crawl smart followers", width: 480 };
const DESCRIPTIONS: Record<Quote["step"], string> = {
  profiles: "Step 1 of 2. X charges for each profile, and only a profile says how long an account's following list is.",
  lists: "Step 2 of 2. X charges for each entry of each following list.",
};

const needsToken = (
  <Alert look="warning">The lists are read from X. Set X_BEARER_TOKEN, and start Mintwire again.</Alert>
);

function readLimit(typed: string): Typed<number> {
  const { value, error } = readQuantity(typed);
  if (value === undefined) return { error };
  const cents = Math.floor(value * 100 + 1e-6);
  return cents < 1 ? { error: "The limit must be at least $0.01." } : { value: cents };
}

function Price({ quote }: { quote: Quote }): ReactNode {
  return (
    <Receipt
      lines={{
        Accounts: whole(quote.accounts),
        "List entries": quote.step === "lists" && whole(quote.entries),
        "X charges for each": dollars(quote.costCents / quote.entries),
        Cost: <strong>{dollars(quote.costCents)}</strong>,
      }}
    />
  );
}

function whyNothing(report: FollowersReport): string {
  if (report.accounts.length === 0) return "There is nothing to read. Add smart accounts first.";
  return `${describeIndex(report)} Every list that X will give has been read.`;
}

function ConfirmStep({ quote, report: { crawl, canCrawl } }: { quote: Quote; report: FollowersReport }): ReactNode {
  const [limitText, setLimitText] = useState((quote.suggestedLimitCents / 100).toFixed(2));
  const limit = readLimit(limitText);
  const practice = useIsPractice();
  return (
    <Confirm
      {...FRAME}
      description={DESCRIPTIONS[quote.step]}
      action={`Spend up to ${dollars(limit.value ?? 0)}`}
      look="primary"
      cancel="Close"
      failure="The crawl was not started"
      ready={canCrawl && limit.value !== undefined}
      onConfirm={() => orderCrawl("crawl", { quoteId: quote.id, limitCents: limit.value })}
    >
      {crawl?.state === "stopped" && <CrawlProgress crawl={crawl} />}
      <Price quote={quote} />
      {quote.step === "lists" && (
        <Field
          label="Spend at most"
          suffix="USD"
          inputMode="decimal"
          value={limitText}
          error={limit.error}
          hint="The crawl stops at this limit and keeps what it has read. The suggestion allows for lists that have grown."
          onChange={setLimitText}
        />
      )}
      {!canCrawl && needsToken}
      {practice && <Alert look="info">This is practice: X is simulated, and nothing is charged.</Alert>}
    </Confirm>
  );
}

/** Prices the next step and takes its confirmation, or shows the crawl that is under way. */
export function CrawlDialog(): ReactNode {
  const { data: report, error } = useQuery(followersQuery);
  const order = useMutation({ mutationFn: (name: CrawlOrder) => orderCrawl(name) });
  const { crawl = null, quote = null, canCrawl = true } = report ?? {};
  const underWay = isUnderWay(crawl);
  if (report && quote && !underWay) return <ConfirmStep key={quote.id} quote={quote} report={report} />;

  const send = (name: CrawlOrder): void => {
    if (!order.isPending) order.mutate(name);
  };
  const paused = crawl?.state === "paused";
  const problem = order.error ?? error;
  return (
    <Dialog
      // The focus goes back to Close when the other buttons change.
      key={String(underWay)}
      {...FRAME}
      onClose={closeOverlay}
      footer={
        <>
          <Button autoFocus onClick={closeOverlay}>
            Close
          </Button>
          {underWay && (
            <Button onClick={() => send(paused ? "crawl/resume" : "crawl/pause")}>{paused ? "Resume" : "Pause"}</Button>
          )}
          {underWay && (
            <Button look="danger" onClick={() => send("crawl/cancel")}>
              Cancel the crawl
            </Button>
          )}
          {report && report.accounts.length > 0 && !underWay && (
            <Button onClick={() => send("expire")}>Price a fresh reading</Button>
          )}
        </>
      }
    >
      {!report && !error && <Spinner />}
      {report && !underWay && <p>{whyNothing(report)}</p>}
      {crawl && (underWay || crawl.step === "lists") && <CrawlProgress crawl={crawl} />}
      {underWay && <p className={muted}>The crawl runs on the server, with this page closed too.</p>}
      {!canCrawl && needsToken}
      {problem && <Alert>{problem.message}</Alert>}
    </Dialog>
  );
}
