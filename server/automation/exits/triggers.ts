import { type Bps, larger, percentToBps, WHOLE_BPS, wholeDollars } from "../../../protocol/solana/money";
import type { Level } from "../../../protocol/trading/strategy";
import {
  isAboveEntry,
  isAtMarketCap,
  isFixedStop,
  isTakeProfit,
  LEVEL_NAMES,
  type LevelId,
} from "../../../protocol/trading/levels";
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
  /** Null until the price of SOL has been read. */
  marketCapUsd: number | null;
  creatorSold: boolean;
  isPostDeleted: boolean;
  heldMs: number;
}

/** `marketCapPerPrice` turns a pool's price into the coin's market cap. */
export function readHolding(
  state: ExitState,
  position: OpenPosition,
  pool: Pool,
  {
    heldMs,
    marketCapPerPrice,
    isPostDeleted,
  }: { heldMs: number; marketCapPerPrice: number | null; isPostDeleted: boolean },
): Reading {
  const { bought, entryCost } = position;
  const value = saleValue(pool, bought);
  const unpaid = bought > (pool.mostSold ?? bought) ? pool.quote("sell", bought).amountOut - value : 0n;
  const peakValue = larger(value, valueAtPeak(state, bought));
  const marketCapUsd = marketCapPerPrice ? pool.price * marketCapPerPrice : null;
  const creatorSold = state.saved.creatorSold ?? false;
  return { value, unpaid, entryCost, peakValue, marketCapUsd, creatorSold, isPostDeleted, heldMs };
}

/**
 * The value at which a price level is passed, times `WHOLE_BPS` so that nothing rounds. Null for other levels. For one at
 * a market cap it is an estimate, good for showing and comparing.
 */
export function thresholdOf({ id, trigger }: Level, reading: Reading): bigint | null {
  const { value, unpaid, entryCost, peakValue, marketCapUsd } = reading;
  if (id === "creator" || id === "post_deleted" || id === "time") return null;
  if (isAtMarketCap(id))
    return marketCapUsd ? BigInt(Math.round((Number((value + unpaid) * WHOLE_BPS) * trigger) / marketCapUsd)) : null;
  if (isTakeProfit(id) || isAboveEntry(id)) return entryCost * (WHOLE_BPS + percentToBps(trigger));
  return (id === "trailing" ? peakValue : entryCost) * (WHOLE_BPS - percentToBps(trigger));
}

/** A stop counts only what the pool can pay. A take-profit goes by the price, which any part that it sells will get. */
const valueFor = (id: LevelId, { value, unpaid }: Reading): bigint => (isTakeProfit(id) ? value + unpaid : value);

function isPassed(level: Level, reading: Reading): boolean {
  const { id, trigger } = level;
  const { marketCapUsd: cap } = reading;
  if (isAtMarketCap(id)) return cap !== null && (isTakeProfit(id) ? cap >= trigger : cap <= trigger);
  if (id === "post_deleted") return reading.isPostDeleted;
  const threshold = thresholdOf(level, reading);
  if (threshold === null) return id === "creator" ? reading.creatorSold : reading.heldMs >= trigger * 1_000;
  const value = valueFor(id, reading) * WHOLE_BPS;
  return isTakeProfit(id) ? value >= threshold : value <= threshold;
}

export const changePercent = (value: bigint, base: bigint): number =>
  base === 0n ? 0 : (Number(value) / Number(base) - 1) * 100;

function reasonFor({ id, trigger }: Level, reading: Reading): string {
  const { entryCost, peakValue, unpaid } = reading;
  const value = valueFor(id, reading);
  const subject = unpaid && !isTakeProfit(id) ? "what the holding could be sold for" : "the price";
  const moved = (base: bigint): string => `${Math.abs(changePercent(value, base)).toFixed(1)}%`;
  if (id === "creator") return "The coin's creator sold.";
  if (id === "post_deleted") return "The post that it was bought on was deleted.";
  if (id === "time") return `${LEVEL_NAMES.time}: held for ${trigger} s.`;
  if (id === "trailing")
    return `${LEVEL_NAMES.trailing} at ${trigger}%: ${subject} was ${moved(peakValue)} below its peak.`;
  if (isAtMarketCap(id))
    return `${LEVEL_NAMES[id]} at ${wholeDollars(trigger)}: the market cap was ${wholeDollars(reading.marketCapUsd ?? 0)}.`;
  const found = `${subject} was ${moved(entryCost)} ${value < entryCost ? "below" : "above"} entry`;
  if (isAboveEntry(id)) return `${LEVEL_NAMES.sl} at ${trigger === 0 ? "entry" : `+${trigger}%`}: ${found}.`;
  return `${LEVEL_NAMES[id]} at ${trigger}%: ${found}.`;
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
  const areLikeTakeProfits = isTakeProfit(a.id) && isTakeProfit(b.id) && isAtMarketCap(a.id) === isAtMarketCap(b.id);
  return a.trigger === b.trigger && (a.id === b.id || areLikeTakeProfits);
}

/** All take-profits are of one kind, and so are all stops that stand still. */
export const isSameKind = (a: Level, b: Level): boolean =>
  a.id === b.id || [isTakeProfit, isFixedStop].some((is) => is(a.id) && is(b.id));

export const isSameLevel = (a: Level, b: Level): boolean => a.id === b.id || hasSameTrigger(a, b);
