import { z } from "zod";
import { presetNumberSchema, tradingPreferencesSchema } from "../accounts/settings";
import { launchpadSchema, venueSchema } from "../market/coin";
import { addressSchema, amountTextSchema, signedAmountTextSchema } from "../solana/schemas";
import { MOST_WALLETS } from "../wallets/limits";
import { consequenceSchema } from "./consequence";
import { type Origin, ORIGINS } from "./origins";
import { exitLevelsSchema } from "./strategy";
import { contextFields, postIdSchema } from "./trade-context";

const sideSchema = z.enum(["buy", "sell"], 'must be "buy" or "sell"');
export type Side = z.infer<typeof sideSchema>;

const PERCENT_RANGE = "must be a percentage from 0.01 to 100";
export const sellPercentSchema = z.number(PERCENT_RANGE).min(0.01, PERCENT_RANGE).max(100, PERCENT_RANGE);

/** Has no colon, which keeps clients' ids apart from those that the server derives. */
export const tradeIdSchema = z
  .string("is required")
  .regex(/^[\w.-]{1,64}$/, "must be 1 to 64 letters, digits, _ . or -");

const tradeFields = z.object({
  tradeId: tradeIdSchema,
  tokenAddress: addressSchema,
  walletId: z.string().max(64).optional(),
  /** The least to receive: raw tokens on a buy, lamports on a sale. Replaces the slippage setting. */
  minOut: amountTextSchema.optional(),
  /** Stands in for the saved preferences, and gives its strategy to a position that the buy opens. */
  preset: presetNumberSchema.optional(),
  tradingPreferences: tradingPreferencesSchema.partial().optional(),
  tokenLaunchpad: launchpadSchema.nullish(),
  /** The key press, in Unix milliseconds, for the order's timeline. */
  pressedAt: z.number().min(0).max(8e15).optional(),
  /** The post that it is made on. One that the server does not know is stored all the same. */
  postId: postIdSchema.nullish(),
});

export const tradeRequestSchema = z.discriminatedUnion(
  "side",
  [
    tradeFields.extend({
      side: z.literal("buy"),
      isBigBuy: z.boolean().optional(),
      amountLamports: amountTextSchema.optional(),
      /** With no `amountLamports`: this share of the wallet's free SOL, or as much of it as leaves enough to sell again. */
      balancePercent: sellPercentSchema.optional(),
      /** Exit levels that the position uses in place of the wallet's strategy, once the buy fills. */
      exits: exitLevelsSchema.optional(),
      /** Buys even though the coin's issuer can freeze the holding. */
      allowFreezable: z.boolean().optional(),
      /** The key press, on the clock that a pong's `serverClock` reads. A buy's age counts from it, or else from its arrival. */
      pressedAtServerClock: z.number().optional(),
    }),
    tradeFields.extend({
      side: z.literal("sell"),
      /** A percentage of the holding, or just enough to take back the stake, or so many lamports. */
      amount: z.union([sellPercentSchema, z.literal("stake"), z.object({ lamports: amountTextSchema })], PERCENT_RANGE),
      /** Sells exactly this many raw tokens, even if the holding has changed since the preview. */
      tokensRaw: amountTextSchema.optional(),
    }),
  ],
  'must be "buy" or "sell"',
);
export type TradeRequest = z.infer<typeof tradeRequestSchema>;
/** A preview places nothing, so it needs no id. */
export const previewRequestSchema = z.preprocess(
  (body) => ({ tradeId: "preview", ...(body as object) }),
  tradeRequestSchema,
);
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

/** There is no time-out status, because a time-out does not show whether a swap landed. */
const orderStatusSchema = z.enum(["refused", "pending", "filled", "failed", "expired"]);
export type OrderStatus = z.infer<typeof orderStatusSchema>;

const orderFillSchema = z.object({
  tokensRaw: amountTextSchema,
  /** Paid to or received from the venue, its fee included. */
  swapLamports: amountTextSchema,
  venueFeeLamports: amountTextSchema,
  networkFeeLamports: amountTextSchema,
  tipLamports: amountTextSchema,
  /** The operator's fee, with the cashback already taken off. */
  platformFeeLamports: amountTextSchema,
  cashbackLamports: amountTextSchema,
  /** Accounts that the venue made the trader pay for. */
  otherCostLamports: signedAmountTextSchema,
  /** A deposit that comes back when its account is closed, so no part of P&L. */
  rentLamports: signedAmountTextSchema,
  /** The profit or loss that this order realised. */
  realisedLamports: signedAmountTextSchema,
  slot: z.number(),
});

export const orderSchema = z.object({
  tradeId: z.string(),
  status: orderStatusSchema,
  signature: z.string().nullable(),
  side: sideSchema,
  walletId: z.string().nullable(),
  /** A paper wallet's order is never signed, so it has no signature. */
  paper: z.boolean(),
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
  origin: z.enum(Object.keys(ORIGINS) as [Origin, ...Origin[]]),
  /** Why an automated order was placed. */
  reason: z.string().nullable(),
  /** By the client's own clock, if it said. */
  pressedAt: z.string().nullable(),
  /** When the server got the request, or saw the trigger. */
  receivedAt: z.string(),
  /** When it was signed and stored, or refused. It is sent straight after. */
  createdAt: z.string(),
  settledAt: z.string().nullable(),
  ...contextFields,
  /** The market cap at the price that it filled at, before fees, in dollars of that moment. */
  marketCapUsd: z.number().nullable(),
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

/** What an order would do if it were sent now. Sending it with this `minOut` guarantees at least that result. */
export const previewSchema = z.object({
  mint: z.string(),
  symbol: z.string().nullable(),
  decimals: z.number(),
  walletId: z.string(),
  venue: venueSchema,
  amountIn: amountTextSchema,
  /** The part of a buy that stays in the wallet, because it completes the curve without it. */
  unspentLamports: amountTextSchema,
  expectedOut: amountTextSchema,
  minOut: amountTextSchema,
  priceImpactPercent: z.number(),
  venueFeeLamports: amountTextSchema,
  networkFeeLamports: amountTextSchema,
  tipLamports: amountTextSchema,
  platformFeeLamports: amountTextSchema,
  /** The most that the wallet may have to put up for new accounts. */
  rentLamports: amountTextSchema,
  /** What the user should know first: that the coin is a mayhem coin, or that only part of a sale can be paid for. */
  warnings: z.array(z.string()).default([]),
  /** What its fill would do to the position's exits. Left out for an API key. */
  consequences: z.array(consequenceSchema).optional(),
  /** The market cap that a resting order would wait for. */
  restsAtUsd: z.number().optional(),
  /** Why it would be refused, if it would. */
  refusal: z.object({ error: z.string(), code: z.string() }).nullable(),
});
export type Preview = z.infer<typeof previewSchema>;

/** One order, sent from each of several wallets at once. */
export const walletsPreviewRequestSchema = z.object({
  order: previewRequestSchema,
  walletIds: z.array(z.string().max(64)).min(1).max(MOST_WALLETS),
});

/** Has a preview, or else the reason why there is none. */
export const walletPreviewSchema = z.object({
  walletId: z.string(),
  /** Its minimum holds even if the other wallets' orders land first. */
  preview: previewSchema.optional(),
  /** How much less it gets if they do, in percent. */
  othersImpactPercent: z.number().optional(),
  error: z.string().optional(),
});
export type WalletPreview = z.infer<typeof walletPreviewSchema>;
