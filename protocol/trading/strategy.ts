import { z } from "zod";
import { LEVEL_IDS } from "./levels";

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
export const marketCapSchema = z.number("must be a number").positive("must be above 0").max(1e13, "is too large");
const cap = marketCapSchema.nullish();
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
  /** Sold when the post that the position was bought on is deleted. */
  post_deleted_sell_percentage: share,
  /** Counted from the position's first buy. */
  time_trigger_seconds: z
    .number(TIME_RANGE)
    .int(TIME_RANGE)
    .min(1, TIME_RANGE)
    .max(A_YEAR_IN_SECONDS, TIME_RANGE)
    .nullish(),
  time_sell_percentage: share,
  /** Sold at entry, once a take-profit has filled. */
  breakeven_sell_percentage: share,
  /** A stop this far above entry. 0 is entry itself. */
  sl_gain_trigger_percentage: percent(0, 1_000_000).nullish(),
  sl_gain_sell_percentage: share,
  sl_cap_trigger_usd: cap,
  sl_cap_sell_percentage: share,
  tp1_cap_trigger_usd: cap,
  tp1_cap_sell_percentage: share,
  tp2_cap_trigger_usd: cap,
  tp2_cap_sell_percentage: share,
  tp3_cap_trigger_usd: cap,
  tp3_cap_sell_percentage: share,
  tp4_cap_trigger_usd: cap,
  tp4_cap_sell_percentage: share,
  tp5_cap_trigger_usd: cap,
  tp5_cap_sell_percentage: share,
});
export type ExitLevels = z.infer<typeof exitLevelsSchema>;
export type LevelField = keyof ExitLevels;

export const strategyInputSchema = exitLevelsSchema.extend({
  name: z.string("is required").trim().min(1, "is required").max(60, "must be at most 60 characters"),
});
export type StrategyInput = z.infer<typeof strategyInputSchema>;

export const strategySchema = strategyInputSchema.extend({ id: z.string(), created_at: z.string() });
export type Strategy = z.infer<typeof strategySchema>;

export const levelIdSchema = z.enum(LEVEL_IDS);

export const levelSchema = z.object({
  id: levelIdSchema,
  /** A percentage, never negative; dollars at a market cap; seconds for the time limit; 0 for a level with no trigger. */
  trigger: z.number(),
  sellPercent: z.number(),
});
export type Level = z.infer<typeof levelSchema>;
