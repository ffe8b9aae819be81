import { z } from "zod";
import { coinSchema, postCoinsSchema } from "./coin";
import { coinQuerySchema } from "./coin-query";

export const MOST_WATCHED_POSTS = 100;

export const marketRequests = [
  z.object({ method: z.literal("search_tokens"), data: coinQuerySchema }),
  z.object({ method: z.literal("subscribe"), data: coinQuerySchema }),
  z.object({ method: z.literal("unsubscribe") }),
  z.object({
    method: z.literal("watch_posts"),
    data: z.object({ postIds: z.array(z.string().max(200)).max(MOST_WATCHED_POSTS) }),
  }),
] as const;

const coinList = { data: z.array(coinSchema), query: coinQuerySchema };

export const marketMessages = [
  z.object({ type: z.literal("search_tokens_response"), ...coinList }),
  z.object({ type: z.literal("token_refresh"), ...coinList }),
  /** Those of the watched posts that have coins. */
  z.object({ type: z.literal("post_coins"), data: z.array(postCoinsSchema) }),
] as const;
