import { z } from "zod";

export const MOST_STRATEGIES = 5;
export const TAKE_PROFITS = ["tp1", "tp2", "tp3", "tp4", "tp5"] as const;
const A_YEAR_IN_SECONDS = 365 * 24 * 3_600;

function percent(least: number, most: number): z.ZodNumber {
  const range = `must be a percentage from ${least} to ${most}`;
  return z.number(range).min(least, range).max(most, range);
}

const FALL_RANGE = "must be a fall of at least 0.01% and under 100%";
/** 20 and -20 both mean a fall of 20%. */
const fall = z
  .number(FALL_RANGE)
  .refine((value) => Math.abs(value) >= 0.01 && Math.abs(value) <= 99.99, FALL_RANGE)
  .nullish();
const rise = percent(0.01, 1_000_000).nullish();
const share = percent(0.01, 100).nullish();
const TIME_RANGE = "must be a whole number of seconds, from 1 up to a year";

/** A level is its trigger and its share of the balance. It needs both, or neither. */
export const exitLevelsSchema = z.object({
  sl_trigger_percentage: fall,
  sl_sell_percentage: share,
  tp1_trigger_percentage: rise,
  tp1_sell_percentage: share,
  tp2_trigger_percentage: rise,
  tp2_sell_percentage: share,
  tp3_trigger_percentage: rise,
  tp3_sell_percentage: share,
  tp4_trigger_percentage: rise,
  tp4_sell_percentage: share,
  tp5_trigger_percentage: rise,
  tp5_sell_percentage: share,
  /** The fall from the highest price since the level was armed. */
  trailing_trigger_percentage: fall,
  trailing_sell_percentage: share,
  /** Sold when the coin's creator sells. */
  creator_sell_percentage: share,
  /** Counted from the position's first buy. */
  time_trigger_seconds: z
    .number(TIME_RANGE)
    .int(TIME_RANGE)
    .min(1, TIME_RANGE)
    .max(A_YEAR_IN_SECONDS, TIME_RANGE)
    .nullish(),
  time_sell_percentage: share,
});
export type ExitLevels = z.infer<typeof exitLevelsSchema>;
export type LevelField = keyof ExitLevels;

export const strategyInputSchema = exitLevelsSchema.extend({
  name: z.string("is required").trim().min(1, "is required").max(60, "must be at most 60 characters"),
});
export type StrategyInput = z.infer<typeof strategyInputSchema>;

export const strategySchema = strategyInputSchema.extend({ id: z.string(), created_at: z.string() });
export type Strategy = z.infer<typeof strategySchema>;

/** In the order that they are checked. */
export const levelIdSchema = z.enum(["sl", "trailing", "creator", "time", ...TAKE_PROFITS]);
export type LevelId = z.infer<typeof levelIdSchema>;

export const LEVEL_NAMES: Record<LevelId, string> = {
  sl: "Stop loss",
  trailing: "Trailing stop",
  creator: "Creator sold",
  time: "Time limit",
  tp1: "Take profit 1",
  tp2: "Take profit 2",
  tp3: "Take profit 3",
  tp4: "Take profit 4",
  tp5: "Take profit 5",
};

export const levelSchema = z.object({
  id: levelIdSchema,
  /** A percentage, never negative; seconds for the time limit; 0 for the creator's sale. */
  trigger: z.number(),
  sellPercent: z.number(),
});
export type Level = z.infer<typeof levelSchema>;

export function fieldsOf(id: LevelId): { trigger: LevelField | null; sell: LevelField } {
  const trigger =
    id === "creator" ? null : id === "time" ? "time_trigger_seconds" : (`${id}_trigger_percentage` as const);
  return { trigger, sell: `${id}_sell_percentage` };
}

function partsOf(levels: ExitLevels, id: LevelId): [trigger: number | null, sellPercent: number | null] {
  const { trigger, sell } = fieldsOf(id);
  const sellPercent = levels[sell] ?? null;
  if (!trigger) return [sellPercent === null ? null : 0, sellPercent];
  return [levels[trigger] ?? null, sellPercent];
}

export function levelsOf(levels: ExitLevels): Level[] {
  return levelIdSchema.options.flatMap((id) => {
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
  const id = levelIdSchema.options.find((level) => partsOf(levels, level).filter((part) => part === null).length === 1);
  return id && { id, error: `${LEVEL_NAMES[id]} needs both a trigger and a sell percentage.` };
}

/** What each take-profit sells of the original holding, in percent, as the price climbs through them in turn. */
export function ladderOf(levels: ExitLevels): (Level & { sells: number; leaves: number })[] {
  let left = 100;
  const rungs = levelsOf(levels).filter(({ id }) => id.startsWith("tp"));
  return rungs
    .sort((a, b) => a.trigger - b.trigger)
    .map((level) => {
      const sells = (left * level.sellPercent) / 100;
      return { ...level, sells, leaves: (left -= sells) };
    });
}
