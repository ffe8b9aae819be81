import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { solText } from "../../../protocol/solana/money";
import type { Preview } from "../../../protocol/trading/order";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { moneyName } from "../../services/queries";
import { nameOf, onPaper } from "../../state/account";
import { protectionOf } from "../../state/trading/automation";
import { Alert } from "../../ui/feedback/Alert";
import { classes } from "../../ui/styles/classes";
import { compactUsd, plain, UNKNOWN } from "../../ui/display/format";
import { grow } from "../../ui/styles/layout.css";
import * as text from "../../ui/styles/text.css";
import { ConsequenceList } from "../consequences/ConsequenceList";
import * as css from "./OrderPreview.css";
import { WalletsPreview } from "./WalletsPreview";
import { figuresOf } from "./figures";
import type { Outcome, Plan, Unready } from "./plan";
import { dollars, termsOf, type TradeLine } from "./terms";
import { consequencesOf, type LegPreview, type ShownPreview, whyNotSent } from "./use-preview";

const HIGH_IMPACT_PERCENT = 5;

function Figures({ order, wallet, preview }: { order: TradeLine; wallet: Wallet; preview?: Preview }): ReactNode {
  return (
    <dl className={css.figures}>
      {figuresOf(order, wallet, preview).map(([label, value]) => (
        <div key={label}>
          <dt className={text.label}>{label}</dt>
          <dd className={css.figure}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function TradePreview({ plan, order, previews }: { plan: Plan; order: TradeLine; previews?: LegPreview[] }): ReactNode {
  const { restsAt, feeSol } = order;
  const all = previews?.flatMap(({ preview }) => preview ?? []) ?? [];
  const restsUntil = restsAt && "marketCapUsd" in restsAt ? restsAt.marketCapUsd : all[0]?.restsAtUsd;
  const impact = Math.max(
    0,
    ...(previews ?? []).map((one) => (one.preview?.priceImpactPercent ?? 0) + (one.othersImpactPercent ?? 0)),
  );
  const only = plan.legs.length === 1 ? previews?.[0] : undefined;
  const { refusal, unspentLamports = "0" } = only?.preview ?? {};
  return (
    <>
      {plan.legs.length === 1 ? (
        <Figures order={order} wallet={plan.legs[0].wallet} preview={only?.preview} />
      ) : (
        <WalletsPreview plan={plan} previews={previews} />
      )}
      {restsAt && (
        <p>
          Rests for up to 24 hours, until the market cap reaches {restsUntil ? dollars(restsUntil) : UNKNOWN}. These
          figures are for the price now ({compactUsd(plan.coin.marketCap)}).
        </p>
      )}
      <ConsequenceList
        consequences={consequencesOf(plan, previews ?? [])}
        isLater={restsAt !== undefined}
        listsLevels={order.side === "buy"}
      />
      {order.caution && <p className={text.tone.notice}>{order.caution}</p>}
      {order.side === "buy" && feeSol !== undefined && termsOf(order).tradingPreferences?.mevProtection && (
        <p className={text.muted}>A buy with MEV protection pays only its tip, and no priority fee.</p>
      )}
      {impact >= HIGH_IMPACT_PERCENT && (
        <p className={text.tone.notice}>This order is large for the coin, and moves its price against you.</p>
      )}
      {unspentLamports !== "0" && (
        <p>
          This buy completes the curve, so {solText(BigInt(unspentLamports))} of the total should stay in your wallet.
        </p>
      )}
      {[...new Set(all.flatMap(({ warnings }) => warnings))].map((warning) => (
        <Alert key={warning} look="warning">
          {warning}
        </Alert>
      ))}
      {only && refusal && <Alert look={whyNotSent(plan, only) ? "error" : "warning"}>{refusal.error}</Alert>}
    </>
  );
}

function LevelsPreview({ plan, previews = [] }: { plan: Plan; previews?: LegPreview[] }): ReactNode {
  const followsStrategy = plan.legs.some(({ position }) => protectionOf(position?.id)?.strategyId);
  return (
    <>
      <ConsequenceList consequences={consequencesOf(plan, previews)} />
      {followsStrategy && (
        <p className={text.muted}>The levels become the position's own, and no longer follow a strategy.</p>
      )}
      {plan.legs.map(({ wallet }, at) => {
        const error = previews[at]?.error;
        return error && <Alert key={wallet.id}>{`${nameOf(wallet)}: ${error}`}</Alert>;
      })}
    </>
  );
}

export function CoinHeading({ coin }: Pick<Plan, "coin">): ReactNode {
  return (
    <p className={css.coin}>
      <span className={classes(text.strong, text.clipped)}>{plain(coin.symbol)}</span>
      <span className={classes(grow, text.muted, text.clipped)}>{plain(coin.name)}</span>
      <span className={classes(text.mono, text.muted, css.mint)}>{coin.mint}</span>
    </p>
  );
}

function PlanPreview({ plan, shown: { previews, error } }: { plan: Plan; shown: ShownPreview }): ReactNode {
  const { order, coin } = plan;
  const leavesPaper = useValue(onPaper) && !plan.legs[0].wallet.paper;
  return (
    <section className={css.panel} aria-label="Order preview" aria-busy={!previews && !error}>
      <CoinHeading coin={coin} />
      {leavesPaper && <Alert look="warning">This line is for a real wallet, with {moneyName()}.</Alert>}
      {order.side === "exits" ? (
        <LevelsPreview plan={plan} previews={previews} />
      ) : (
        <TradePreview plan={plan} order={order} previews={previews} />
      )}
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
  return <LineFault line={line} outcome={outcome} completable={completable} />;
}

type FaultProps = Pick<Props, "line" | "completable"> & { outcome: Unready };

export function LineFault({ line, outcome, completable }: FaultProps): ReactNode {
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
