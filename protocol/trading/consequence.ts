import { z } from "zod";
import { levelSchema } from "./strategy";

/** `percent` is of the whole holding. */
const saleSchema = z.object({ percent: z.number(), reason: z.string() });

/** What a change would do to one position's exits, by the engine's own decision. */
export const consequenceSchema = z.object({
  walletId: z.string(),
  mint: z.string(),
  symbol: z.string(),
  /** Every level that will be armed afterwards. */
  armed: z.array(levelSchema),
  /** Why one of those might not fire. */
  warning: z.string().nullable(),
  /** Armed now, with no level of their kind armed afterwards. */
  removed: z.array(levelSchema),
  /** A stop that a lower one replaces. A plain stop loss is listed only for a change of type "levels". */
  loosened: z.array(levelSchema),
  /** What will be sold at once. */
  sale: saleSchema.nullable(),
  /** A sale that is due, has not gone through, and will not be tried again. */
  droppedSale: saleSchema.nullable(),
  /** The share of the holding that the levels will guard, in percent. */
  guardedPercent: z.number(),
  /** False if the answer rests on an old price, or on none. */
  isPriceCurrent: z.boolean(),
});
export type Consequence = z.infer<typeof consequenceSchema>;
