import { isFixedStop } from "../../../protocol/trading/levels";
import { hasStopAboveEntry, protectionOf } from "../../state/trading/automation";
import { currentTarget, type Target } from "../../state/trading/target";
import { afterFirstPaint } from "../../ui/after-first-paint";
import { openPalette } from "../palette/Palette";
import { buy, buyAmountSol } from "../trades";
import type { BoundLine } from "./run-line";

/** Calling it starts the fetch. */
export const lineRunner = afterFirstPaint(() => import("./run-line"));

/** Until the code that sends it has come, the line opens in the palette. It is never sent late. */
export function runLine(bound: BoundLine, cursor = currentTarget()): void {
  const loaded = lineRunner();
  if (loaded) loaded.runLine(bound, cursor);
  else openPalette({ text: `${bound.line} `, cursor });
}

/** The stop keeps the share that it sells. */
export function stopToEntryLine(target: Target | undefined): string {
  const levels = protectionOf(target?.position?.id)?.levels ?? [];
  const shares = levels.flatMap(({ id, state, sellPercent }) =>
    isFixedStop(id) && state !== "fired" ? sellPercent : [],
  );
  return shares.length === 0 || shares.includes(100) ? "sl entry" : `sl entry:${Math.max(...shares)}`;
}

/** A buy raises the entry, and with it a stop at or above entry, which could then sell everything. That is asked first. */
export function buyUnlessItSells(target: Target, isBigBuy: boolean): void {
  if (hasStopAboveEntry(target.position)) runLine({ line: `buy ${buyAmountSol(isBigBuy) ?? ""}` }, target);
  else buy(target, isBigBuy);
}
