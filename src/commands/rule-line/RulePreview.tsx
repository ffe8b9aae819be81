import { useValue } from "@legendapp/state/react";
import { Fragment, type ReactNode } from "react";
import { solText } from "../../../protocol/solana/money";
import type { Rule } from "../../../protocol/trading/rule";
import { walletNameOf } from "../../services/trading/order-text";
import { moneyName } from "../../services/queries";
import { balanceOf, walletById } from "../../state/account";
import { sol } from "../../state/trading/amount-text";
import { clockTime, counted, plain, UNKNOWN } from "../../ui/display/format";
import { Alert } from "../../ui/feedback/Alert";
import { classes } from "../../ui/styles/classes";
import * as text from "../../ui/styles/text.css";
import * as css from "./RulePreview.css";
import type { AcceptedPreview, ShownRule } from "./use-rule-preview";

const MATCHES_SHOWN = 3;

function LastHour({ lastHour }: Pick<AcceptedPreview, "lastHour">): ReactNode {
  if (!lastHour) return "Not known: the server keeps no past for this trigger.";
  const { matched, judged, passed, latest } = lastHour;
  if (matched === 0) return "Nothing would have matched.";
  return (
    <>
      It would have matched {matched === 1 ? "once" : `${matched} times`}.{" "}
      {judged < matched && `Of the latest ${judged}, `}
      {counted(passed, "coin")} would pass,{" "}
      <span className={text.muted}>judged by their figures now, and not as they were then.</span>
      <div className={css.matches}>
        {latest
          .slice(-MATCHES_SHOWN)
          .reverse()
          .map(({ at, symbol, outcome, reason }, place) => (
            <Fragment key={place}>
              <span className={text.muted}>{clockTime(at)}</span>
              <span className={text.clipped}>{plain(symbol ?? UNKNOWN)}</span>
              <span>{outcome === "bought" ? "passes" : "skipped"}</span>
              <span className={classes(text.muted, text.clipped)}>{plain(reason)}</span>
            </Fragment>
          ))}
      </div>
    </>
  );
}

export function WalletAndBalance({ preview }: { preview: AcceptedPreview }): ReactNode {
  return useValue(() => {
    const wallet = walletById(preview.walletId);
    return `${walletNameOf(preview)} · holds ${sol(wallet ? balanceOf(wallet) : null, 3)} SOL`;
  });
}

export function RuleWarnings({ preview, replaced }: { preview: AcceptedPreview; replaced?: Rule }): ReactNode {
  return (
    <>
      {replaced && (
        <p className={text.tone.notice}>
          This ends the rule <bdi className={text.mono}>{plain(replaced.line)}</bdi>. The new one counts its buys and
          its time afresh{replaced.mints.length > 0 && ", and may buy the same coins again"}.
        </p>
      )}
      {preview.blind && (
        <Alert look="warning" title="It would be blind">
          {preview.blind}
        </Alert>
      )}
    </>
  );
}

function Terms({ preview, replaced }: { preview: AcceptedPreview; replaced?: Rule }): ReactNode {
  return (
    <>
      <p className={css.sentence}>{plain(preview.description)}</p>
      <RuleWarnings preview={preview} replaced={replaced} />
      <dl className={css.facts}>
        <dt className={text.muted}>Spends at most</dt>
        <dd>
          <span className={text.strong}>{solText(BigInt(preview.mostLamports))}</span>{" "}
          <span className={text.muted}>{preview.paper ? "on paper" : `of ${moneyName()}`}, with fees and rent</span>
        </dd>
        <dt className={text.muted}>Wallet</dt>
        <dd>
          <WalletAndBalance preview={preview} />
        </dd>
        <dt className={text.muted}>Node budget</dt>
        <dd>{preview.nodeCost}</dd>
        <dt className={text.muted}>Last hour</dt>
        <dd>
          <LastHour lastHour={preview.lastHour} />
        </dd>
      </dl>
    </>
  );
}

export function RulePreview({ shown: { preview, error }, replaced }: { shown: ShownRule; replaced?: Rule }): ReactNode {
  const problem = error ?? (preview && "refusal" in preview ? preview.refusal.error : undefined);
  return (
    <section className={css.panel} aria-label="Rule preview" aria-busy={!preview && !error} tabIndex={0}>
      {preview && "walletId" in preview ? (
        <Terms preview={preview} replaced={replaced} />
      ) : problem ? (
        <Alert>{problem}</Alert>
      ) : (
        <p className={text.muted}>Working out what this rule would do…</p>
      )}
    </section>
  );
}
