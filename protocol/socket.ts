import { z } from "zod";
import { errorBodySchema } from "./base/error-body";
import { serverStatusSchema } from "./instance/instance";
import { outageMessages } from "./instance/outage";
import { followedTradesMessage } from "./market/followed";
import { marketMessages, marketRequests } from "./market/market-messages";
import { inboxMessages } from "./notifications/inbox";
import { postSchema } from "./posts/post";
import { sourceMessages } from "./posts/source-messages";
import { addressSchema } from "./solana/schemas";
import { automationStateSchema } from "./trading/automation";
import { orderSchema, tradeRequestSchema, tradeResponseSchema } from "./trading/order";
import { positionSchema } from "./trading/position";
import { walletFundsSchema } from "./wallets/wallet";

export const clientMessageSchema = z.discriminatedUnion(
  "method",
  [
    ...marketRequests,
    z.object({ method: z.literal("trade"), data: tradeRequestSchema }),
    z.object({ method: z.literal("arm"), data: z.object({ mint: addressSchema, walletId: z.string().optional() }) }),
    z.object({ method: z.literal("ping"), data: z.object({ sentAt: z.number() }) }),
  ],
  "is not a known method",
);
export type ClientMessage = z.infer<typeof clientMessageSchema>;

/** What a client may hold from REST, and should fetch again when told that it has changed. */
const resourceSchema = z.enum([
  "wallets",
  "settings",
  "strategies",
  "messages",
  "documents",
  "billing",
  "api-keys",
  "sources",
  "watched",
  "followers",
  "followed-wallets",
  "alerts",
]);
export type Resource = z.infer<typeof resourceSchema>;

export const serverMessageSchema = z.discriminatedUnion("type", [
  ...marketMessages,
  ...inboxMessages,
  ...sourceMessages,
  ...outageMessages,
  followedTradesMessage,
  z.object({ type: z.literal("new_post"), data: postSchema }),
  z.object({ type: z.literal("recent_posts"), data: z.array(postSchema) }),
  z.object({ type: z.literal("trade_response"), data: tradeResponseSchema }),
  z.object({ type: z.literal("order_update"), data: orderSchema }),
  z.object({ type: z.literal("recent_orders"), data: z.array(orderSchema) }),
  z.object({ type: z.literal("positions"), data: z.array(positionSchema) }),
  z.object({ type: z.literal("wallet_funds"), data: z.array(walletFundsSchema) }),
  z.object({ type: z.literal("automation"), data: automationStateSchema }),
  z.object({ type: z.literal("changed"), data: z.object({ resource: resourceSchema }) }),
  z.object({ type: z.literal("armed"), data: z.object({ mint: z.string(), error: z.string().optional() }) }),
  z.object({ type: z.literal("status"), data: serverStatusSchema }),
  z.object({ type: z.literal("pong"), data: z.object({ sentAt: z.number(), serverClock: z.number() }) }),
  z.object({ type: z.literal("error"), data: errorBodySchema }),
]);
export type ServerMessage = z.infer<typeof serverMessageSchema>;
export type ServerMessageOf<Type extends ServerMessage["type"]> = Extract<ServerMessage, { type: Type }>;
