import type { ReactNode } from "react";
import type { Trip } from "../../../protocol/trading/journal";
import { sol } from "../../state/trading/amount-text";
import { compactUsd } from "../../ui/display/format";
import { label } from "../../ui/styles/text.css";
import { Gain, Percent } from "../shared/results/figures";
import * as css from "../shared/results/results.css";
import { type ClosedTrade, delayText, endingName, heldText, percentOf } from "./labels";

type Trade = ClosedTrade & Pick<Trip, "postDelayMs"> & Partial<Pick<Trip, "peakMarketCapUsd" | "troughMarketCapUsd">>;

export function TradeFigures({ trade }: { trade: Trade }): ReactNode {
  const { peakMarketCapUsd: peak, troughMarketCapUsd: trough = null } = trade;
  const figures = {
    "P&L, SOL": (
      <>
        <Gain lamports={trade.realisedLamports} /> <Percent value={percentOf(trade)} />
      </>
    ),
    "Entry → exit": `${compactUsd(trade.entryMarketCapUsd)} → ${compactUsd(trade.exitMarketCapUsd)}`,
    ...(peak !== undefined && { "Peak, trough": `${compactUsd(peak)}, ${compactUsd(trough)}` }),
    "Ended by": endingName(trade.ending),
    "Invested, SOL": sol(trade.investedLamports),
    "Fees, SOL": sol(trade.feesLamports, 6),
    Held: heldText(trade),
    "Post to fill": delayText(trade.postDelayMs),
  };
  return (
    <dl className={css.tripFigures}>
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt className={label}>{name}</dt>
          <dd className={css.amount}>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
