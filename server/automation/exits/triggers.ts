import { type Bps, larger, percentToBps, WHOLE_BPS } from "../../../protocol/solana/money";
import { type Level, LEVEL_NAMES, type LevelId } from "../../../protocol/trading/strategy";
import type { OpenPosition } from "../../positions/ledger";
import { saleValue } from "../../venues/sale-cap";
import type { Pool } from "../../venues/venue";
import type { DueLevel, ExitState } from "./exit-state";
import { valueAtPeak } from "./trailing-peak";

/** The figures that triggers compare, for one holding at one moment. */
export interface Reading {
  /** What selling all of its bought tokens would return now. */
  value: bigint;
  /** What the rest would add at the same price, if the pool can pay for only some of the tokens. */
  unpaid: bigint;
  entryCost: bigint;
  /** What the same tokens would have returned at their highest price since the trailing stop was armed. */
  peakValue: bigint;
  creatorSold: boolean;
  heldMs: number;
}

export function readHolding(state: ExitState, position: OpenPosition, pool: Pool, heldMs: number): Reading {
  const { bought, entryCost } = position;
  const value = saleValue(pool, bought);
  const unpaid = bought > (pool.mostSold ?? bought) ? pool.quote("sell", bought).amountOut - value : 0n;
  const peakValue = larger(value, valueAtPeak(state, bought));
  return { value, unpaid, entryCost, peakValue, creatorSold: state.saved.creatorSold ?? false, heldMs };
}

export const isTakeProfit = (id: LevelId): boolean => id.startsWith("tp");

/** The value at which a price level is passed, times `WHOLE_BPS` so that nothing rounds. Null for other levels. */
export function thresholdOf({ id, trigger }: Level, { entryCost, peakValue }: Reading): bigint | null {
  if (id === "creator" || id === "time") return null;
  if (isTakeProfit(id)) return entryCost * (WHOLE_BPS + percentToBps(trigger));
  return (id === "trailing" ? peakValue : entryCost) * (WHOLE_BPS - percentToBps(trigger));
}

/** A stop counts only what the pool can pay. A take-profit goes by the price, which any part that it sells will get. */
const valueFor = (id: LevelId, { value, unpaid }: Reading): bigint => (isTakeProfit(id) ? value + unpaid : value);

function isPassed(level: Level, reading: Reading): boolean {
  const threshold = thresholdOf(level, reading);
  if (threshold === null) return level.id === "creator" ? reading.creatorSold : reading.heldMs >= level.trigger * 1_000;
  const value = valueFor(level.id, reading) * WHOLE_BPS;
  return isTakeProfit(level.id) ? value >= threshold : value <= threshold;
}

export const changePercent = (value: bigint, base: bigint): number =>
  base === 0n ? 0 : (Number(value) / Number(base) - 1) * 100;

function reasonFor({ id, trigger }: Level, reading: Reading): string {
  const { entryCost, peakValue, unpaid } = reading;
  const value = valueFor(id, reading);
  const subject = unpaid && !isTakeProfit(id) ? "what the holding could be sold for" : "the price";
  const moved = (base: bigint): string => `${Math.abs(changePercent(value, base)).toFixed(1)}%`;
  if (id === "creator") return "The coin's creator sold.";
  if (id === "time") return `${LEVEL_NAMES.time}: held for ${trigger} s.`;
  if (id === "trailing")
    return `${LEVEL_NAMES.trailing} at ${trigger}%: ${subject} was ${moved(peakValue)} below its peak.`;
  return `${LEVEL_NAMES[id]} at ${trigger}%: ${subject} was ${moved(entryCost)} ${id === "sl" ? "below" : "above"} entry.`;
}

/**
 * The levels to sell now, stops first. `unfinished` are those of a sale that did not fill. A stop among them stays
 * due whatever the price has done since; a take-profit waits for its price again, since it must never sell for less.
 */
export function dueLevels(armed: readonly Level[], unfinished: readonly DueLevel[], reading: Reading): DueLevel[] {
  const carried = unfinished.filter((level) => !isTakeProfit(level.id) || isPassed(level, reading));
  const fresh = armed.filter(
    (level) => !carried.some((other) => isSameLevel(level, other)) && isPassed(level, reading),
  );
  const due = [...carried, ...fresh.map((level) => ({ ...level, reason: reasonFor(level, reading) }))];
  return due.sort((a, b) => Number(isTakeProfit(a.id)) - Number(isTakeProfit(b.id)));
}

/** After a partial sale, a level sells only the tokens that were left out. A level of 100% still sells everything. */
export function sizeOf(levels: readonly DueLevel[]): { ofBought: Bps[]; owed: bigint } {
  const whole = levels.filter(({ owed, sellPercent }) => owed === undefined || sellPercent === 100);
  const owed = levels.find((level) => !whole.includes(level))?.owed;
  return { ofBought: whole.map(({ sellPercent }) => percentToBps(sellPercent)), owed: BigInt(owed ?? 0) };
}

/** An edit can renumber a take-profit, so any two take-profits with one trigger count as the same. */
export function hasSameTrigger(a: Level, b: Level): boolean {
  return a.trigger === b.trigger && isSameKind(a, b);
}

/** All take-profits are of one kind. */
export const isSameKind = (a: Level, b: Level): boolean => a.id === b.id || (isTakeProfit(a.id) && isTakeProfit(b.id));

export const isSameLevel = (a: Level, b: Level): boolean => a.id === b.id || hasSameTrigger(a, b);
