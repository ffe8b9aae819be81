import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { chainWalletName } from "../../services/queries";
import { onPaper } from "../../state/account";
import { signedSol, sol } from "../../state/trading/amount-text";
import { totalPnlOf, totalValueOf } from "../../state/trading/position-figures";
import { countedIn, positions$ } from "../../state/trading/positions";
import { classes } from "../../ui/styles/classes";
import { signedUsd, toneOf, usd } from "../../ui/display/format";
import { clipped, label, tone } from "../../ui/styles/text.css";
import { StaleMark } from "../shared/StaleMark";
import * as css from "./Positions.css";

const leftOut = (missing: number): string => (missing > 0 ? ` · ${missing} unknown` : "");

/** Over every open position of the active wallet's kind, whatever the search shows. A table has them `inLine`. */
export function Totals({ inLine }: { inLine: boolean }): ReactNode {
  const live = useValue(() => positions$.get());
  const paper = useValue(onPaper);
  if (!("data" in live)) return null;
  const counted = countedIn(live.data);
  const worth = totalValueOf(counted);
  const pnl = totalPnlOf(counted);
  const kind = paper ? "Paper · " : counted.length < live.data.length ? `${chainWalletName()} · ` : "";
  return (
    <dl className={inLine ? css.totalsInLine : css.totals}>
      <div>
        <dt className={classes(label, clipped)}>
          {kind}
          {inLine ? "Value" : "Total Portfolio Value"}
        </dt>
        <dd className={css.figure}>
          {usd(worth.usd)}{" "}
          <span className={css.aside}>
            <span className={css.inSol}>{sol(worth.lamports)} SOL</span>
            {leftOut(worth.missing)}
            <StaleMark of={positions$} />
          </span>
        </dd>
      </div>
      <div title="Of the open positions, realised and unrealised">
        <dt className={classes(label, clipped)}>{inLine ? "P&L" : `${kind}Total P&L (Realized + Unrealized)`}</dt>
        <dd className={classes(css.figure, tone[toneOf(pnl.lamports)])}>
          {signedUsd(pnl.usd)}{" "}
          <span className={css.aside}>
            <span className={css.inSol}>{signedSol(pnl.lamports)} SOL</span>
            {leftOut(pnl.missing)}
            <StaleMark of={positions$} />
          </span>
        </dd>
      </div>
    </dl>
  );
}
