import { Users } from "lucide-react";
import type { ReactNode } from "react";
import type { Coin } from "../../../../protocol/market/coin";
import { classes } from "../../../ui/styles/classes";
import { chip } from "../../../ui/controls/controls.css";
import { compact, compactUsd, percent, UNKNOWN } from "../../../ui/display/format";
import * as text from "../../../ui/styles/text.css";
import * as css from "./CoinCard.css";
import { SHARES } from "../shares";

const HIGHLIGHTED_MARKET_CAP = 80_000;
const MOST_WARNINGS = 2;
const RISKS = {
  low: { name: "Low risk", look: "plain" },
  medium: { name: "Medium risk", look: "notice" },
  high: { name: "High risk", look: "alarm" },
} as const;

interface Props {
  coin: Coin;
}

export function Figures({ coin: { marketCap, volume, holders } }: Props): ReactNode {
  const high = (marketCap ?? 0) > HIGHLIGHTED_MARKET_CAP;
  return (
    <div className={css.figures}>
      <span className={css.figure} title="Market cap: the last price times the supply">
        <span className={text.label}>MC</span>{" "}
        <span className={classes(text.strong, high && text.tone.notice)}>{compactUsd(marketCap)}</span>
      </span>
      <span className={css.figure} title="Volume: buys and sales since the launch">
        <span className={text.label}>V</span> {compactUsd(volume)}
      </span>
      <span className={css.holders} title="Holders">
        <Users size={11} className={text.muted} aria-hidden />
        <span className={text.hiddenFromSight}>Holders </span>
        {holders === null ? UNKNOWN : compact(holders)}
      </span>
    </div>
  );
}

export function Curve({ coin: { stage, bondingCurveProgress: progress } }: Props): ReactNode {
  const title = `Bonding curve: ${progress === null ? "unknown" : percent(progress)}`;
  if (stage !== "curve") {
    return (
      <div className={classes(css.curve, text.tone.notice)} title={title}>
        {stage === "migrating" ? "Migrating" : "Graduated"}
      </div>
    );
  }
  return (
    <div className={css.curve} title={title}>
      <span className={css.track} role="progressbar" aria-label="Bonding curve" aria-valuenow={progress ?? undefined}>
        <span className={css.progress} style={{ transform: `scaleX(${(progress ?? 0) / 100})` }} />
      </span>
      <span className={css.curvePercent}>{percent(progress && Math.floor(progress), 0)}</span>
    </div>
  );
}

export function Shares({ coin }: Props): ReactNode {
  return (
    <div className={css.shares}>
      {SHARES.map(({ name, of, definition }) => {
        const share = of(coin);
        return (
          <span key={name} className={css.badge} title={share === null ? `Unknown. ${definition}` : definition}>
            <span className={text.muted}>{name}</span> {percent(share, share !== null && share < 9.95 ? 1 : 0)}
          </span>
        );
      })}
    </div>
  );
}

export function RiskLevel({ coin: { riskLevel } }: Props): ReactNode {
  const { name, look } = riskLevel ? RISKS[riskLevel] : ({ name: "Risk unknown", look: "plain" } as const);
  return <span className={chip({ look })}>{name}</span>;
}

export function Warnings({ coin: { warnings } }: Props): ReactNode {
  return (
    <>
      {warnings.slice(0, MOST_WARNINGS).map((warning, at) => (
        <span key={at} className={css.warning} title={warning} data-warning>
          {warning}
        </span>
      ))}
      {warnings.length > MOST_WARNINGS && (
        <span className={text.label} title={warnings.slice(MOST_WARNINGS).join("\n")}>
          +{warnings.length - MOST_WARNINGS}
        </span>
      )}
    </>
  );
}
