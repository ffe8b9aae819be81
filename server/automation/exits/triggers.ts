import type { Settings } from "../../../protocol/accounts/settings";
import { type Bps, bps, larger, percentToBps, smaller, WHOLE_BPS } from "../../../protocol/solana/money";
import { type Level, LEVEL_NAMES, type LevelId } from "../../../protocol/trading/strategy";
import { backOffMs } from "../../base/back-off";
import type { Try } from "../tries";

/** A holding at one moment. */
export interface Reading {
  /** What selling all of its bought tokens would return now. */
  value: bigint;
  /** What the tokens that the pool has no SOL for would add to that, at its price. */
  unpaid?: bigint;
  entryCost: bigint;
  /** What the same tokens would have returned at their highest price since the trailing stop was armed. */
  peakValue: bigint;
  creatorSold: boolean;
  heldMs: number;
}

export interface PassedLevel extends Level {
  reason: string;
  /** Set once a sale has sold only part of what its levels called for: the raw tokens still to sell, for all of them. */
  owed?: string;
}

export const isTakeProfit = (id: LevelId): boolean => id.startsWith("tp");

/** The value at which a price level is passed, times `WHOLE_BPS` so that nothing rounds. Null for other levels. */
export function thresholdOf({ id, trigger }: Level, { entryCost, peakValue }: Reading): bigint | null {
  if (id === "creator" || id === "time") return null;
  if (isTakeProfit(id)) return entryCost * (WHOLE_BPS + percentToBps(trigger));
  return (id === "trailing" ? peakValue : entryCost) * (WHOLE_BPS - percentToBps(trigger));
}

/** A stop counts only what can be paid. A take-profit goes by the price, since whatever it sells gets that price. */
const valueFor = (id: LevelId, { value, unpaid = 0n }: Reading): bigint => (isTakeProfit(id) ? value + unpaid : value);

export function isPassed(level: Level, reading: Reading): boolean {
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
export function dueLevels(
  armed: readonly Level[],
  unfinished: readonly PassedLevel[],
  reading: Reading,
): PassedLevel[] {
  const carried = unfinished.filter((level) => !isTakeProfit(level.id) || isPassed(level, reading));
  const fresh = armed.filter(
    (level) => !carried.some((other) => isSameLevel(level, other)) && isPassed(level, reading),
  );
  const due = [...carried, ...fresh.map((level) => ({ ...level, reason: reasonFor(level, reading) }))];
  return due.sort((a, b) => Number(isTakeProfit(a.id)) - Number(isTakeProfit(b.id)));
}

/** A level that is partly sold takes only what it still owes, unless it was to sell everything. */
export function sizeOf(levels: readonly PassedLevel[]): { ofBought: Bps[]; owed: bigint } {
  const whole = levels.filter(({ owed, sellPercent }) => owed === undefined || sellPercent === 100);
  const owed = levels.find((level) => !whole.includes(level))?.owed;
  return { ofBought: whole.map(({ sellPercent }) => percentToBps(sellPercent)), owed: BigInt(owed ?? 0) };
}

/** A take-profit that an edit has moved to another slot still has the same trigger. */
export function hasSameTrigger(a: Level, b: Level): boolean {
  return a.trigger === b.trigger && (a.id === b.id || (isTakeProfit(a.id) && isTakeProfit(b.id)));
}

export const isSameLevel = (a: Level, b: Level): boolean => a.id === b.id || hasSameTrigger(a, b);

/** Half as wide again after each failed try, and by at least a point, up to the user's cap. */
export function exitSlippage({ exitPreferences }: Settings, failedTries: number): Bps {
  let slippage = percentToBps(exitPreferences.slippagePercentage);
  const cap = larger(slippage, percentToBps(exitPreferences.maxSlippagePercentage));
  for (let tried = 0; tried < failedTries && slippage < cap; tried++)
    slippage = bps(slippage + larger(100n, slippage / 2n));
  return smaller(slippage, cap);
}

const QUICK_TRIES = 5;
const LONGEST_PAUSE_MS = { price: 5_000, other: 5 * 60_000 };

type Failure = Pick<Try, "code" | "plan">;

const kindOf = ({ code }: Failure): "expiry" | "price" | "other" =>
  code === "order.expired" ? "expiry" : code === "order.priceMoved" ? "price" : "other";

/**
 * A moving price is worth chasing. A sale that fails for any other reason will likely fail again, at a fee each time.
 * Only failures of the same sale and the same kind say so.
 */
export function retryPauseMs(failures: readonly Failure[]): number {
  const last = failures.at(-1);
  if (!last || kindOf(last) === "expiry") return 0;
  const alike = failures.filter((other) => other.plan === last.plan && kindOf(other) === kindOf(last)).length;
  if (kindOf(last) === "price") return alike <= QUICK_TRIES ? 0 : LONGEST_PAUSE_MS.price;
  return backOffMs({ first: 1_000, most: LONGEST_PAUSE_MS.other }, Math.max(0, alike - 2));
}
