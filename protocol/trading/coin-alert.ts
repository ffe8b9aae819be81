import { z } from "zod";
import { addressSchema } from "../solana/schemas";
import { tradeIdSchema } from "./order";

const DAY_SECONDS = 24 * 3_600;
const MOVE_RANGE = "must be a fall of less than 100%, or a rise of at most 100,000%";
const LIFETIME_RANGE = "must be from 1 second to 7 days";

export const movePercentSchema = z
  .number(MOVE_RANGE)
  .gt(-100, MOVE_RANGE)
  .max(100_000, MOVE_RANGE)
  .refine((percent) => percent !== 0, "must not be 0");

export const lifetimeSchema = z
  .int(LIFETIME_RANGE)
  .min(1, LIFETIME_RANGE)
  .max(7 * DAY_SECONDS, LIFETIME_RANGE)
  .default(DAY_SECONDS);

const fields = z.object({
  /** Chosen by the client, so that a repeat sets nothing new. */
  id: tradeIdSchema,
  tokenAddress: addressSchema,
  expiresInSeconds: lifetimeSchema,
});

export const alertRequestSchema = z.discriminatedUnion(
  "on",
  [
    /** It waits for a rise if this is above the present market cap, and for a fall if it is below. */
    fields.extend({
      on: z.literal("marketCap"),
      marketCapUsd: z.number("must be a number").positive("must be above 0").max(1e13, "is too large"),
    }),
    /** From the present market cap. A fall is negative. */
    fields.extend({ on: z.literal("move"), percent: movePercentSchema }),
    fields.extend({ on: z.literal("developerSold") }),
    fields.extend({ on: z.literal("migration") }),
  ],
  "must be marketCap, move, developerSold or migration",
);
export type AlertRequest = z.output<typeof alertRequestSchema>;

/** What an alert waits for. A move becomes a market cap as it is set. Only holdings have a crash alert. */
export const alertConditionSchema = z.discriminatedUnion("on", [
  z.object({
    on: z.literal("marketCap"),
    marketCapUsd: z.number(),
    direction: z.enum(["above", "below"]),
    movePercent: z.number().optional(),
  }),
  z.object({ on: z.literal("developerSold") }),
  z.object({ on: z.literal("migration") }),
  z.object({ on: z.literal("crash") }),
]);
export type AlertCondition = z.infer<typeof alertConditionSchema>;

export const coinAlertSchema = z.object({
  id: z.string(),
  mint: z.string(),
  symbol: z.string(),
  /** What tells it from other coins with that ticker. */
  namesake: z.string().nullable(),
  condition: alertConditionSchema,
  status: z.enum(["waiting", "fired", "cancelled", "expired"]),
  /** Why it could not fire now, even if its condition were met. */
  blind: z.string().nullable(),
  currentMarketCapUsd: z.number().nullable(),
  createdAt: z.string(),
  /** Null for a holding's own alert, which lasts as long as the holding. */
  expiresAt: z.string().nullable(),
  endedAt: z.string().nullable(),
});
export type CoinAlert = z.infer<typeof coinAlertSchema>;
