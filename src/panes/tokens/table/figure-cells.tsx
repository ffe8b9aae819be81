import type { ReactNode } from "react";
import type { Coin, Link, WarningKind } from "../../../../protocol/market/coin";
import { compact, compactUsd, MINUS, percent, shortAge, toneOf, UNKNOWN } from "../../../ui/display/format";
import { chip } from "../../../ui/controls/controls.css";
import * as text from "../../../ui/styles/text.css";
import * as css from "./cells.css";
import { describeTiming, LINK_CAVEATS, LINK_REASONS } from "../posts/link-text";

const unknown = <span className={text.muted}>{UNKNOWN}</span>;
const signOf = (figure: number): string => (figure < 0 ? MINUS : "+");
const shortPercent = (size: number): string => (size < 9.95 ? percent(size) : `${compact(size)}%`);

export function known<Figure>(figure: Figure | null | undefined, draw: (figure: Figure) => ReactNode): ReactNode {
  return figure === null || figure === undefined ? unknown : draw(figure);
}

export function changeCell(change: number): ReactNode {
  if (change === 0) return <span className={text.muted}>0%</span>;
  return <span className={text.tone[toneOf(change)]}>{signOf(change) + shortPercent(Math.abs(change))}</span>;
}

export function inflowCell(usd: number): ReactNode {
  return usd === 0 ? <span className={text.muted}>$0</span> : signOf(usd) + compactUsd(Math.abs(usd));
}

export function tradesCell({ buys30s: buys, sells30s: sells }: Coin): ReactNode {
  if (buys === null || sells === null) return unknown;
  return (
    <span className={buys + sells === 0 ? text.muted : undefined}>{`${compact(buys, 0)}/${compact(sells, 0)}`}</span>
  );
}

/** A share that has passed a warning's bound is coloured, and says which warning that is. */
export function shareCell({ flags, warnings }: Coin, kind: WarningKind, share: number): ReactNode {
  const at = flags.findIndex((flag) => flag.kind === kind);
  const level = flags[at]?.level;
  if (share === 0) return <span className={text.muted}>0%</span>;
  if (!level) return shortPercent(share);
  const warning = `${level === "high" ? "High risk" : "Medium risk"}: ${warnings[at] ?? ""}`;
  return (
    <span className={css.level[level]} role="img" aria-label={warning} title={warning}>
      {shortPercent(share)}
    </span>
  );
}

export function curveCell({ stage, bondingCurveProgress }: Coin): ReactNode {
  if (stage !== "curve") return <span className={text.label}>{stage === "migrating" ? "Migrating" : "Graduated"}</span>;
  return known(bondingCurveProgress, (progress) => (
    <>
      <span className={css.track}>
        <span className={css.progress} style={{ transform: `scaleX(${progress / 100})` }} />
      </span>
      <span className={css.curvePercent}>{percent(Math.floor(progress), 0)}</span>
    </>
  ));
}

const SHORT_REASONS: Record<Link, string> = {
  address: "Address",
  citation: "Cites it",
  ticker: "Ticker",
  name: "Name",
};

export function reasonCell(link: Link): ReactNode {
  return (
    <span
      className={link === "address" ? text.strong : text.muted}
      role="img"
      aria-label={LINK_REASONS[link]}
      title={`${LINK_REASONS[link]}. ${LINK_CAVEATS[link]}`}
    >
      {SHORT_REASONS[link]}
    </span>
  );
}

export function timingCell({ secondsAfterPost, firstOfPost }: Coin): ReactNode {
  return (
    <>
      {firstOfPost && <span className={chip({ look: "accent" })}>First</span>}
      {known(secondsAfterPost, (seconds) => (
        <span title={describeTiming(seconds)}>{signOf(seconds) + shortAge(Math.abs(seconds) * 1_000)}</span>
      ))}
    </>
  );
}
