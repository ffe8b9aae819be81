import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { FollowersReport, Quote } from "../../../protocol/posts/followers";
import { readQuantity, type Typed } from "../../../protocol/trading/typed";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Field } from "../../ui/forms/Field";
import { Receipt } from "../../ui/display/Receipt";
import { Spinner } from "../../ui/feedback/Spinner";
import { muted } from "../../ui/styles/text.css";
import { CrawlProgress } from "./CrawlProgress";
import { useIsPractice } from "./parts";
import { type CrawlOrder, followersQuery, orderCrawl } from "./requests";
import { describeIndex, dollars, isUnderWay, whole } from "./labels";

const DESCRIPTIONS: Record<Quote["step"], string> = {
  profiles: "Step 1 of 2. X charges for each profile, and only a profile says how long an account's following list is.",
  lists: "Step 2 of 2. X charges for each entry of each following list.",
};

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

/** Prices the next step and takes its confirmation, or shows the crawl that is under way. */
export function CrawlDialog(): ReactNode {
  const { data: report, error } = useQuery(followersQuery);
  const order = useMutation({ mutationFn: ([name, body]: [CrawlOrder, object?]) => orderCrawl(name, body) });
  const [typed, setTyped] = useState<{ quoteId: string; text: string }>();
  const practice = useIsPractice();
  const { crawl = null, quote = null, canCrawl = true } = report ?? {};
  const underWay = isUnderWay(crawl);

  // Each new price starts with the focus on Close, so that no Enter meant for the step before can spend.
  const close = useRef<HTMLButtonElement>(null);
  useEffect(() => close.current?.focus(), [quote?.id, underWay]);

  const limitText =
    typed && typed.quoteId === quote?.id ? typed.text : ((quote?.suggestedLimitCents ?? 0) / 100).toFixed(2);
  const limit = readLimit(limitText);
  const send = (name: CrawlOrder, body?: object): void => {
    if (!order.isPending) order.mutate([name, body]);
  };
  const paused = crawl?.state === "paused";
  const problem = order.error ?? error;

  return (
    <Dialog
      title="Crawl smart followers"
      description={quote && DESCRIPTIONS[quote.step]}
      width={480}
      onClose={closeOverlay}
      footer={
        <>
          <Button ref={close} autoFocus onClick={closeOverlay}>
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
          {quote && (
            <Button
              key={quote.id}
              look="primary"
              disabled={!canCrawl || limit.value === undefined}
              // The second click of a double click would land on the next price.
              onClick={({ detail }) => detail < 2 && send("crawl", { quoteId: quote.id, limitCents: limit.value })}
            >
              Spend up to {dollars(limit.value ?? 0)}
            </Button>
          )}
          {report && report.accounts.length > 0 && !underWay && !quote && (
            <Button onClick={() => send("expire")}>Price a fresh reading</Button>
          )}
        </>
      }
    >
      {!report && !error && <Spinner />}
      {report && !underWay && !quote && <p>{whyNothing(report)}</p>}
      {crawl && (underWay || (quote ? crawl.state === "stopped" : crawl.step === "lists")) && (
        <CrawlProgress crawl={crawl} />
      )}
      {underWay && <p className={muted}>The crawl runs on the server, with this page closed too.</p>}
      {quote && <Price quote={quote} />}
      {quote?.step === "lists" && (
        <Field
          label="Spend at most"
          suffix="USD"
          inputMode="decimal"
          value={limitText}
          error={limit.error}
          hint="The crawl stops at this limit and keeps what it has read. The suggestion allows for lists that have grown."
          onChange={(text) => setTyped({ quoteId: quote.id, text })}
        />
      )}
      {!canCrawl && (
        <Alert look="warning">The lists are read from X. Set X_BEARER_TOKEN, and start Mintwire again.</Alert>
      )}
      {practice && quote && <Alert look="info">This is practice: X is simulated, and nothing is charged.</Alert>}
      {problem && <Alert>{problem.message}</Alert>}
    </Dialog>
  );
}
