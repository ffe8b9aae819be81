import { z } from "zod";
import { coinSchema } from "./coin";
import { coinQuerySchema } from "./coin-query";

export const marketRequests = [
  z.object({ method: z.literal("search_tokens"), data: coinQuerySchema }),
  z.object({ method: z.literal("subscribe"), data: coinQuerySchema }),
  z.object({ method: z.literal("unsubscribe") }),
] as const;

const coinList = { data: z.array(coinSchema), query: coinQuerySchema };

export const marketMessages = [
  z.object({ type: z.literal("search_tokens_response"), ...coinList }),
  z.object({ type: z.literal("token_refresh"), ...coinList }),
] as const;
