import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { StaleMark } from "../../panes/shared/StaleMark";
import { onPaper } from "../../state/account";
import { signedSol } from "../../state/trading/amount-text";
import { automation$, today } from "../../state/trading/automation";
import { toneOf } from "../../ui/display/format";
import { tone } from "../../ui/styles/text.css";
import * as css from "./StatusBar.css";

/** The figure that the daily loss limit goes by. */
export function TodayPnl(): ReactNode {
  const paper = useValue(onPaper);
  const realised = useValue(() => today()?.realisedTodayLamports) ?? null;
  const change = realised === null || realised === "0" ? null : BigInt(realised);
  return (
    <span
      className={css.section}
      title={`Realised since midnight UTC over all ${paper ? "paper" : "real"} wallets, net of every fee. What is still held is left out.`}
    >
      {paper ? "paper " : <span className={css.spare}>realised </span>}today<span className={css.spare}> (UTC)</span>{" "}
      <span className={css.figure}>
        <span className={tone[toneOf(change)]}>{signedSol(realised)}</span>
      </span>{" "}
      SOL
      {realised !== null && <StaleMark of={automation$} />}
    </span>
  );
}
