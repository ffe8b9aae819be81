import type { ReactNode } from "react";
import { venueTraits } from "../../../protocol/market/venue-traits";
import { SOL_DECIMALS, solText, sum, toDecimalText } from "../../../protocol/solana/money";
import type { Preview } from "../../../protocol/trading/order";
import { nameOf } from "../../state/account";
import { Alert } from "../../ui/feedback/Alert";
import { classes } from "../../ui/styles/classes";
import { compactUsd, percent, plain, UNKNOWN } from "../../ui/display/format";
import { grow } from "../../ui/styles/layout.css";
import * as text from "../../ui/styles/text.css";
import { ConsequenceList } from "../consequences/ConsequenceList";
import { termsOfPreset } from "../trades";
import * as css from "./OrderPreview.css";
import type { Outcome, Plan } from "./plan";
import { dollars } from "./send";
import { isRefused, type ShownPreview } from "./use-preview";

const HIGH_IMPACT_PERCENT = 5;

const exactly = (amount: string, decimals: number): string =>
  toDecimalText(BigInt(amount), decimals).replace(/^\d+/, (whole) => BigInt(whole).toLocaleString("en-US"));

/** What leaves the wallet on a buy, or reaches it on a sale at the minimum. The venue's fee is already inside the swap. */
function worstTotal(buying: boolean, shown: Preview): bigint {
  const { networkFeeLamports, tipLamports, platformFeeLamports, rentLamports } = shown;
  const extras = sum([networkFeeLamports, tipLamports, platformFeeLamports, rentLamports].map(BigInt));
  return buying ? BigInt(shown.amountIn) + extras : BigInt(shown.minOut) - extras;
}

function figuresOf({ order, wallet }: Plan, preview: Preview | undefined): [label: string, value: string][] {
  const of = (show: (shown: Preview) => string): string => (preview ? show(preview) : UNKNOWN);
  const amount = (field: "amountIn" | "expectedOut" | "minOut", inSol: boolean): string =>
    of((shown) => (inSol ? `${exactly(shown[field], SOL_DECIMALS)} SOL` : exactly(shown[field], shown.decimals)));
  const fee = (field: Extract<keyof Preview, `${string}Lamports`>): string =>
    of((shown) => solText(BigInt(shown[field])));
  const buying = order.side === "buy";
  const slippage = order.slippage ?? termsOfPreset(order.side).tradingPreferences?.slippagePercentage;
  return [
    ["Wallet", nameOf(wallet)],
    [buying ? "To swap" : "Tokens sold", amount("amountIn", buying)],
    [buying ? "Expected tokens" : "Expected", amount("expectedOut", !buying)],
    [slippage === undefined ? "Minimum" : `Minimum · slip ${slippage}%`, amount("minOut", !buying)],
    ["Price impact", of((shown) => percent(shown.priceImpactPercent, 2))],
    ["Venue fee, included", venueTraits(preview?.venue).itemisesFee ? fee("venueFeeLamports") : "Not itemised"],
    ["Network fee", fee("networkFeeLamports")],
    ["Tip", fee("tipLamports")],
    ["Platform fee", fee("platformFeeLamports")],
    ["Account rent, at most", fee("rentLamports")],
    [buying ? "Total with fees and rent" : "Minimum after fees", of((shown) => solText(worstTotal(buying, shown)))],
  ];
}

function PlanPreview({ plan, shown: { preview, error } }: { plan: Plan; shown: ShownPreview }): ReactNode {
  const { symbol, name, mint, marketCap } = plan.coin;
  const restsUntil = plan.order.marketCapUsd;
  return (
    <section className={css.panel} aria-label="Order preview" aria-busy={!preview && !error}>
      <p className={css.coin}>
        <span className={classes(text.strong, text.clipped)}>{plain(symbol)}</span>
        <span className={classes(grow, text.muted, text.clipped)}>{plain(name)}</span>
        <span className={classes(text.mono, text.muted, css.mint)}>{mint}</span>
      </p>
      <dl className={css.figures}>
        {figuresOf(plan, preview).map(([label, value]) => (
          <div key={label}>
            <dt className={text.label}>{label}</dt>
            <dd className={css.figure}>{value}</dd>
          </div>
        ))}
      </dl>
      {restsUntil !== undefined && (
        <p>
          Rests for up to 24 hours, until the market cap reaches {dollars(restsUntil)}. These figures are for the price
          now ({compactUsd(marketCap)}).
        </p>
      )}
      <ConsequenceList
        consequences={preview?.consequences ?? []}
        isLater={restsUntil !== undefined}
        listsLevels={plan.order.side === "buy"}
      />
      {preview && Math.abs(preview.priceImpactPercent) >= HIGH_IMPACT_PERCENT && (
        <p className={text.tone.notice}>This order is large for the coin, and moves its price against you.</p>
      )}
      {preview && preview.unspentLamports !== "0" && (
        <p>
          This buy completes the curve, so {solText(BigInt(preview.unspentLamports))} of the total should stay in your
          wallet.
        </p>
      )}
      {preview?.warnings.map((warning) => (
        <Alert key={warning} look="warning">
          {warning}
        </Alert>
      ))}
      {preview?.refusal && <Alert look={isRefused(plan, preview) ? "error" : "warning"}>{preview.refusal.error}</Alert>}
      {error && <Alert>{error}</Alert>}
    </section>
  );
}

interface Props {
  line: string;
  outcome: Outcome;
  shown: ShownPreview;
  /** The last word is unfinished, and could still become valid. */
  completable: boolean;
}

export function OrderPreview({ line, outcome, shown, completable }: Props): ReactNode {
  if (outcome.state === "ready") return <PlanPreview plan={outcome.plan} shown={shown} />;
  const fault = outcome.state === "waiting" ? undefined : outcome.fault;
  if (!fault || outcome.state === "asking" || fault.word.text === "" || completable) {
    const keepTyping = outcome.state === "wrong" && fault?.word.text !== "";
    return (
      <p className={classes(css.panel, text.muted)} role="status">
        {keepTyping ? "Keep typing, or take a suggestion." : (fault?.message ?? "Looking for the coin…")}
      </p>
    );
  }
  return (
    <div className={css.panel} role="alert">
      <p className={css.echo}>
        {line.slice(0, fault.word.start)}
        <mark className={css.culprit}>{fault.word.text}</mark>
        {line.slice(fault.word.end)}
      </p>
      <p className={text.tone.loss}>{fault.message}</p>
    </div>
  );
}
