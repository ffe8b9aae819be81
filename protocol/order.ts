import { z } from "zod";
import { addressSchema } from "./address";
import { launchpadSchema, venueSchema } from "./coin";
import { amountTextSchema, signedAmountTextSchema } from "./money";
import { tradingPreferencesSchema } from "./settings";

const sideSchema = z.enum(["buy", "sell"], 'must be "buy" or "sell"');
export type Side = z.infer<typeof sideSchema>;

const PERCENT_RANGE = "must be a percentage from 0.01 to 100";
const sellPercentSchema = z.number(PERCENT_RANGE).min(0.01, PERCENT_RANGE).max(100, PERCENT_RANGE);

/** Has no colon, which keeps clients' ids apart from those that the server derives. */
const tradeIdSchema = z.string("is required").regex(/^[\w.-]{1,64}$/, "must be 1 to 64 letters, digits, _ . or -");

const tradeFields = z.object({
  tradeId: tradeIdSchema,
  tokenAddress: addressSchema,
  walletId: z.string().max(64).optional(),
  /** The least to receive: raw tokens on a buy, lamports on a sale. Replaces the slippage setting. */
  minOut: amountTextSchema.optional(),
  tradingPreferences: tradingPreferencesSchema.partial().optional(),
  tokenLaunchpad: launchpadSchema.nullish(),
});

export const tradeRequestSchema = z.discriminatedUnion(
  "side",
  [
    tradeFields.extend({
      side: z.literal("buy"),
      isBigBuy: z.boolean().optional(),
      amountLamports: amountTextSchema.optional(),
    }),
    tradeFields.extend({
      side: z.literal("sell"),
      /** A percentage of the holding, or "stake" for just enough to take the stake back. */
      amount: z.union([sellPercentSchema, z.literal("stake")], PERCENT_RANGE),
    }),
  ],
  'must be "buy" or "sell"',
);
export type TradeRequest = z.infer<typeof tradeRequestSchema>;
export type SellSize = Extract<TradeRequest, { side: "sell" }>["amount"];

/** Success means signed, stored and on its way. The outcome follows as an order update. */
export const tradeResponseSchema = z.object({
  success: z.boolean(),
  tradeId: z.string(),
  signature: z.string().optional(),
  error: z.string().optional(),
  code: z.string().optional(),
});
export type TradeResponse = z.infer<typeof tradeResponseSchema>;

/** There is no time-out status: silence says nothing about whether a swap landed. */
const orderStatusSchema = z.enum(["refused", "pending", "filled", "failed", "expired"]);
export type OrderStatus = z.infer<typeof orderStatusSchema>;

const orderFillSchema = z.object({
  tokensRaw: amountTextSchema,
  /** Paid to or received from the venue, its fee included. */
  swapLamports: amountTextSchema,
  venueFeeLamports: amountTextSchema,
  networkFeeLamports: amountTextSchema,
  /** Tips, and accounts that the venue made the trader pay for. */
  otherCostLamports: signedAmountTextSchema,
  /** A deposit that comes back when its account is closed, so no part of P&L. */
  rentLamports: signedAmountTextSchema,
});

export const orderSchema = z.object({
  tradeId: z.string(),
  status: orderStatusSchema,
  signature: z.string().nullable(),
  side: sideSchema,
  walletId: z.string().nullable(),
  mint: z.string(),
  symbol: z.string().nullable(),
  decimals: z.number().nullable(),
  venue: venueSchema.nullable(),
  /** Lamports on a buy, raw tokens on a sale. The two amounts out are in the other unit. */
  amountIn: amountTextSchema.nullable(),
  expectedOut: amountTextSchema.nullable(),
  minOut: amountTextSchema.nullable(),
  /** What the chain recorded. A failed order has one too, holding only its network fee. */
  fill: orderFillSchema.nullable(),
  error: z.string().nullable(),
  code: z.string().nullable(),
  createdAt: z.string(),
  settledAt: z.string().nullable(),
});
export type Order = z.infer<typeof orderSchema>;

export function toTradeResponse({ tradeId, status, signature, error, code }: Order): TradeResponse {
  return {
    success: status === "pending" || status === "filled",
    tradeId,
    ...(signature === null ? {} : { signature }),
    ...(error === null || code === null ? {} : { error, code }),
  };
}
