import { z } from "zod";
import { listOf } from "../base/list";
import { addressSchema } from "../solana/schemas";
import { chartRequestSchema, chartUpdateSchema } from "./chart";
import { coinSchema, postCoinsSchema } from "./coin";
import { coinQuerySchema, listQuerySchema } from "./coin-query";
import { MOST_WATCHED_COINS, MOST_WATCHED_POSTS } from "./limits";

export const marketRequests = [
  z.object({ method: z.literal("search_tokens"), data: coinQuerySchema }),
  z.object({ method: z.literal("subscribe"), data: coinQuerySchema }),
  /** Like `subscribe`, which it replaces, but for lists that are shown side by side. */
  z.object({ method: z.literal("subscribe_lists"), data: z.object({ queries: listOf(listQuerySchema, 3) }) }),
  /** Not all of those lists' coins are followed. These go first, in this order. */
  z.object({
    method: z.literal("coins_on_screen"),
    data: z.object({ mints: listOf(addressSchema, MOST_WATCHED_COINS) }),
  }),
  z.object({ method: z.literal("unsubscribe") }),
  z.object({
    method: z.literal("watch_posts"),
    data: z.object({
      postIds: listOf(z.string().max(200), MOST_WATCHED_POSTS),
      /** A coin that fails them is not counted, and never leads. */
      filters: listQuerySchema.shape.filters,
      /** A coin to report on, whether or not it leads. */
      held: addressSchema.optional(),
    }),
  }),
  /** These coins are not forgotten while the socket is open, however idle they are. */
  z.object({
    method: z.literal("keep_coins"),
    data: z.object({ mints: listOf(addressSchema, MOST_WATCHED_COINS) }),
  }),
  z.object({ method: z.literal("watch_chart"), data: chartRequestSchema }),
  z.object({ method: z.literal("unwatch_chart") }),
] as const;

/** `reason` says why there is no such coin, and is null while the coin has not been read yet. */
const missingCoinSchema = z.object({ mint: z.string(), reason: z.string().nullable() });
export type MissingCoin = z.infer<typeof missingCoinSchema>;

const coinList = {
  data: z.array(coinSchema),
  query: coinQuerySchema,
  /** For a query by `mints`, those that are not in `data`. */
  missing: z.array(missingCoinSchema).optional(),
  /** For a query by `postId`, how many of its coins the user has hidden. */
  hidden: z.number().optional(),
};

export const marketMessages = [
  z.object({ type: z.literal("search_tokens_response"), ...coinList }),
  z.object({ type: z.literal("token_refresh"), ...coinList }),
  /** Those of the watched posts that have coins, and the ids of the others, whose coins may have been hidden since. */
  z.object({ type: z.literal("post_coins"), data: z.array(postCoinsSchema), without: z.array(z.string()).optional() }),
  z.object({ type: z.literal("chart"), data: chartUpdateSchema }),
  /** The answer to a chart of a coin that cannot be loaded. */
  z.object({ type: z.literal("chart_failed"), data: z.object({ mint: z.string(), error: z.string() }) }),
] as const;
