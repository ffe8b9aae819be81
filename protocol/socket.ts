import { z } from "zod";
import { addressSchema } from "./address";
import { coinSchema } from "./coin";
import { errorBodySchema } from "./errors";
import { serverStatusSchema } from "./instance";
import { orderSchema, tradeRequestSchema, tradeResponseSchema } from "./order";
import { positionSchema } from "./position";
import { postSchema } from "./post";
import { walletFundsSchema } from "./wallet";

const coinQuerySchema = z.union(
  [
    z.object({ postId: z.string().min(1).max(200) }),
    z.object({ mint: addressSchema }),
    z.object({ list: z.literal("new") }),
  ],
  'needs a postId, a mint or list: "new"',
);
/** Which coins a client is looking at. */
export type CoinQuery = z.infer<typeof coinQuerySchema>;

export const clientMessageSchema = z.discriminatedUnion(
  "method",
  [
    z.object({ method: z.literal("search_tokens"), data: coinQuerySchema }),
    z.object({ method: z.literal("subscribe"), data: coinQuerySchema }),
    z.object({ method: z.literal("unsubscribe") }),
    z.object({ method: z.literal("trade"), data: tradeRequestSchema }),
    z.object({ method: z.literal("arm"), data: z.object({ mint: addressSchema, walletId: z.string().optional() }) }),
    z.object({ method: z.literal("ping"), data: z.object({ sentAt: z.number() }) }),
  ],
  "must be search_tokens, subscribe, unsubscribe, trade, arm or ping",
);
export type ClientMessage = z.infer<typeof clientMessageSchema>;

const coinList = { data: z.array(coinSchema), query: coinQuerySchema };

export const serverMessageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("new_post"), data: postSchema }),
  z.object({ type: z.literal("recent_posts"), data: z.array(postSchema) }),
  z.object({ type: z.literal("search_tokens_response"), ...coinList }),
  z.object({ type: z.literal("token_refresh"), ...coinList }),
  z.object({ type: z.literal("trade_response"), data: tradeResponseSchema }),
  z.object({ type: z.literal("order_update"), data: orderSchema }),
  z.object({ type: z.literal("recent_orders"), data: z.array(orderSchema) }),
  z.object({ type: z.literal("positions"), data: z.array(positionSchema) }),
  z.object({ type: z.literal("wallet_funds"), data: z.array(walletFundsSchema) }),
  z.object({ type: z.literal("changed"), data: z.object({ resource: z.enum(["wallets", "settings"]) }) }),
  z.object({ type: z.literal("armed"), data: z.object({ mint: z.string(), error: z.string().optional() }) }),
  z.object({ type: z.literal("status"), data: serverStatusSchema }),
  z.object({ type: z.literal("pong"), data: z.object({ sentAt: z.number() }) }),
  z.object({ type: z.literal("error"), data: errorBodySchema }),
]);
export type ServerMessage = z.infer<typeof serverMessageSchema>;
export type ServerMessageOf<Type extends ServerMessage["type"]> = Extract<ServerMessage, { type: Type }>;

export function sameQuery(a: CoinQuery, b: CoinQuery): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
