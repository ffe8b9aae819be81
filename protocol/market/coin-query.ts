import { z } from "zod";
import { lengthFirst, listOf } from "../base/list";
import { settingsSchema } from "../accounts/settings";
import { addressSchema } from "../solana/address";

export const MOST_WATCHED_POSTS = 100;
export const MOST_WATCHED_COINS = 100;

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

/** The same for equal queries, in whatever order their fields were written. */
export function queryKey(query: CoinQuery): string {
  return JSON.stringify(query, (_, part: unknown) =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

export const defaultSortOf = (list: ListName): CoinSort => (list === "graduating" ? "progress" : "age");
