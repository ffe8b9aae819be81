import { z } from "zod";
import { lengthFirst, listOf } from "../base/list";
import { settingsSchema } from "../accounts/settings";
import { addressSchema } from "../solana/schemas";
import { MOST_WATCHED_COINS } from "./limits";

const listSchema = z.enum(["new", "graduating", "graduated"]);
export type ListName = z.infer<typeof listSchema>;

export const coinSortSchema = z.enum(["age", "marketCap", "volume", "holders", "progress"]);
export type CoinSort = z.infer<typeof coinSortSchema>;

const { tokenFilters } = settingsSchema.shape;

export const listQuerySchema = z.object({
  list: listSchema,
  /** Newest or largest first. */
  sort: coinSortSchema.optional(),
  reversed: z.boolean().optional(),
  /** A list is cut short, so it must be filtered before it is sent. */
  filters: tokenFilters.extend({ launchpad: lengthFirst(tokenFilters.shape.launchpad, 100) }).optional(),
});
export type ListQuery = z.infer<typeof listQuerySchema>;

export const coinQuerySchema = z.union(
  [
    z.object({ postId: z.string().min(1).max(200) }),
    z.object({ mint: addressSchema }),
    z.object({ mints: listOf(addressSchema, MOST_WATCHED_COINS) }),
    z.object({ text: z.string().min(1).max(100) }),
    listQuerySchema,
  ],
  'needs a postId, a mint, mints, a text, or a list of "new", "graduating" or "graduated"',
);
/** Which coins a client is looking at. */
export type CoinQuery = z.infer<typeof coinQuerySchema>;
