import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { signedSol, sol } from "../../state/trading/amount-text";
import { totalPnlOf, totalValueOf } from "../../state/trading/position-figures";
import { positions$ } from "../../state/trading/positions";
import { classes } from "../../ui/styles/classes";
import { signedUsd, toneOf, usd } from "../../ui/display/format";
import { clipped, label, tone } from "../../ui/styles/text.css";
import { StaleMark } from "../shared/StaleMark";
import * as css from "./Positions.css";

const leftOut = (missing: number): string => (missing > 0 ? ` · ${missing} unknown` : "");

/** Over every open position, whatever the search shows. */
export function Totals(): ReactNode {
  const live = useValue(() => positions$.get());
  if (!("data" in live)) return null;
  const worth = totalValueOf(live.data);
  const pnl = totalPnlOf(live.data);
  return (
    <dl className={css.totals}>
      <div>
        <dt className={classes(label, clipped)}>Total Portfolio Value</dt>
        <dd className={css.figure}>
          {usd(worth.usd)}{" "}
          <span className={css.aside}>
            {sol(worth.lamports)} SOL{leftOut(worth.missing)}
            <StaleMark of={positions$} />
          </span>
        </dd>
      </div>
      <div title="Of the open positions">
        <dt className={classes(label, clipped)}>Total P&L (Realized + Unrealized)</dt>
        <dd className={classes(css.figure, tone[toneOf(pnl.lamports)])}>
          {signedUsd(pnl.usd)}{" "}
          <span className={css.aside}>
            {signedSol(pnl.lamports)} SOL{leftOut(pnl.missing)}
            <StaleMark of={positions$} />
          </span>
        </dd>
      </div>
    </dl>
  );
}
