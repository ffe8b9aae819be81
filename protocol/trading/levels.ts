export const TAKE_PROFITS = ["tp1", "tp2", "tp3", "tp4", "tp5"] as const;
/** The levels that a strategy can have. The others suit one coin or one moment, and would sell most buys at once. */
export const STRATEGY_LEVELS = [
  "sl",
  "breakeven",
  "trailing",
  "creator",
  "post_deleted",
  "time",
  ...TAKE_PROFITS,
] as const;
const CAP_TAKE_PROFITS = TAKE_PROFITS.map((id) => `${id}_cap` as const);

/**
 * In the order that they are checked. A stop at or above entry (`sl_gain`) and a level at a market cap (`…_cap`) have ids
 * and fields of their own, so that a script which knows only `sl` and `tp1` cannot take them for a fall or a rise.
 * `breakeven` is a stop at entry that waits until a take-profit has filled.
 */
export const LEVEL_IDS = [
  ...(["sl", "sl_gain", "sl_cap", "breakeven", "trailing", "creator", "post_deleted", "time"] as const),
  ...TAKE_PROFITS,
  ...CAP_TAKE_PROFITS,
] as const;
export type LevelId = (typeof LEVEL_IDS)[number];

// The schemas in strategy.ts have the same shapes. They import this file, which has none, so that it stays light.
type CapId = Extract<LevelId, `${string}_cap`>;
type EventId = "creator" | "post_deleted" | "breakeven";
type LevelField =
  | `${LevelId}_sell_percentage`
  | `${Exclude<LevelId, CapId | EventId | "time">}_trigger_percentage`
  | `${CapId}_trigger_usd`
  | "time_trigger_seconds";
type ExitLevels = Partial<Record<LevelField, number | null>>;
interface Level {
  id: LevelId;
  trigger: number;
  sellPercent: number;
}

/** A stop loss or a take-profit is the same slot whichever way its trigger is given. */
export type Slot = (typeof STRATEGY_LEVELS)[number];
export const slotOf = (id: LevelId): Slot => id.replace(/_(gain|cap)$/, "") as Slot;

const SLOT_NAMES: Record<Slot, string> = {
  sl: "Stop loss",
  breakeven: "Stop to entry",
  trailing: "Trailing stop",
  creator: "Creator sold",
  post_deleted: "Post deleted",
  time: "Time limit",
  tp1: "Take profit 1",
  tp2: "Take profit 2",
  tp3: "Take profit 3",
  tp4: "Take profit 4",
  tp5: "Take profit 5",
};
type Names = Record<LevelId, string>;
export const LEVEL_NAMES = Object.fromEntries(LEVEL_IDS.map((id) => [id, SLOT_NAMES[slotOf(id)]])) as Names;

export const isTakeProfit = (id: LevelId): boolean => id.startsWith("tp");
/** A stop that stands still, however its place is given. */
export const isFixedStop = (id: LevelId): boolean => slotOf(id) === "sl" || id === "breakeven";
/** Only such a level protects a position. */
export const isPriceStop = (id: LevelId): boolean => isFixedStop(id) || id === "trailing";
export const isAtMarketCap = (id: LevelId): id is CapId => id.endsWith("_cap");
/** A stop at or above the average entry price. */
export const isAboveEntry = (id: LevelId): boolean => id === "sl_gain" || id === "breakeven";

/** It waits for an event, so it has a share to sell and no figure to reach. */
export const hasNoTrigger = (id: LevelId): id is EventId =>
  id === "creator" || id === "post_deleted" || id === "breakeven";

export function fieldsOf(id: LevelId): { trigger: LevelField | null; sell: LevelField } {
  const sell = `${id}_sell_percentage` as const;
  if (hasNoTrigger(id)) return { trigger: null, sell };
  if (id === "time") return { trigger: "time_trigger_seconds", sell };
  return { trigger: isAtMarketCap(id) ? `${id}_trigger_usd` : `${id}_trigger_percentage`, sell };
}

export const fieldListOf = (id: LevelId): LevelField[] => Object.values(fieldsOf(id)).filter((field) => field !== null);

/** The fields that clear these levels. */
export const withoutLevels = (ids: readonly LevelId[]): ExitLevels =>
  Object.fromEntries(ids.flatMap(fieldListOf).map((field) => [field, null]));

function partsOf(levels: ExitLevels, id: LevelId): [trigger: number | null, sellPercent: number | null] {
  const { trigger, sell } = fieldsOf(id);
  const sellPercent = levels[sell] ?? null;
  if (!trigger) return [sellPercent === null ? null : 0, sellPercent];
  return [levels[trigger] ?? null, sellPercent];
}

export function levelsOf(levels: ExitLevels): Level[] {
  return LEVEL_IDS.flatMap((id) => {
    const [trigger, sellPercent] = partsOf(levels, id);
    return trigger === null || sellPercent === null ? [] : { id, trigger: Math.abs(trigger), sellPercent };
  });
}

/** The fields that would make these levels. */
export function toExitLevels(levels: readonly Level[]): ExitLevels {
  const result: ExitLevels = {};
  for (const level of levels) {
    const { trigger, sell } = fieldsOf(level.id);
    if (trigger) result[trigger] = level.trigger;
    result[sell] = level.sellPercent;
  }
  return result;
}

/** Names the first level that has only one of its two values. */
export function halfFilledLevel(levels: ExitLevels): { id: LevelId; error: string } | undefined {
  const id = LEVEL_IDS.find((level) => partsOf(levels, level).filter((part) => part === null).length === 1);
  return id && { id, error: `${LEVEL_NAMES[id]} needs both a trigger and a sell percentage.` };
}

export const NOT_FOR_STRATEGIES =
  "A strategy cannot have a level at a market cap, or a stop at or above entry, since a new buy could be sold at once. Set it on the position.";

/**
 * What each take-profit sells of the original holding, in percent, as the price climbs through them in turn. The market
 * cap at entry places those at a market cap among the others. Without it they come last.
 */
export function ladderOf(
  levels: ExitLevels,
  entryCapUsd?: number | null,
): (Level & { sells: number; leaves: number })[] {
  let left = 100;
  const multiple = ({ id, trigger }: Level): number =>
    isAtMarketCap(id) ? trigger / (entryCapUsd || 1e-9) : 1 + trigger / 100;
  const rungs = levelsOf(levels).filter(({ id }) => isTakeProfit(id));
  return rungs
    .sort((a, b) => multiple(a) - multiple(b))
    .map((level) => {
      const sells = (left * level.sellPercent) / 100;
      return { ...level, sells, leaves: (left -= sells) };
    });
}

export const MOST_STRATEGIES = 5;
