import { z } from "zod";

/**
 * The work that stops when the node's credits run low, in that order. Orders, exits and the prices that they need never
 * stop.
 */
const marketWorkSchema = z.enum(["figures", "listPrices", "launches"]);
export type MarketWork = z.infer<typeof marketWorkSchema>;
export const MARKET_WORK = marketWorkSchema.options;

export const nodeBudgetSchema = z.object({
  /** Null when there is no limit. */
  creditsPerMonth: z.number().nullable(),
  /** Since the first of the month, in UTC. */
  usedThisMonth: z.number(),
  /** What 30 days would cost at the pace of the last `hours` that the server ran. Null in its first minute. */
  projected: z.object({ credits: z.number(), hours: z.number() }).nullable(),
  /** How much of one day's allowance is left, from 0 to 1. Null when there is no limit. */
  allowanceLeft: z.number().nullable(),
  givenUp: z.array(marketWorkSchema),
});
export type NodeBudgetStatus = z.infer<typeof nodeBudgetSchema>;

export const GIVEN_UP: Record<MarketWork, { name: string; effect: string }> = {
  figures: { name: "coins' figures", effect: "Volume, holders and their shares are unknown, and pass filters." },
  listPrices: {
    name: "lists' prices",
    effect:
      "Only coins that you hold or chart have a market cap, and only pump's launches arrive. Alerts are blind, except on held coins' prices. Followed wallets are not heard.",
  },
  launches: { name: "launches", effect: "No new coins arrive. A pasted address still works." },
};
