import { z } from "zod";
import { presetNumberSchema, tradingPreferencesSchema } from "../accounts/settings";
import { lengthFirst } from "../base/list";
import { addressSchema, amountTextSchema, signedAmountTextSchema } from "../solana/schemas";
import { coinAlertSchema } from "./coin-alert";
import { sellPercentSchema, tradeIdSchema } from "./order";
import { exitLevelsSchema, levelIdSchema, levelSchema, marketCapSchema } from "./strategy";
import { postIdSchema } from "./trade-context";
import { ruleSchema } from "./rule";

export const assignmentSchema = z.object({ strategyId: z.string("must be a strategy's id, or null").nullable() });

/** The exits that one position uses in place of its wallet's strategy. */
export const overrideSchema = z.discriminatedUnion(
  "source",
  [
    z.object({ source: z.literal("wallet") }),
    z.object({ source: z.literal("none") }),
    z.object({ source: z.literal("strategy"), strategyId: z.string() }),
    z.object({ source: z.literal("levels"), levels: exitLevelsSchema }),
  ],
  "must be wallet, none, strategy or levels",
);
export type Override = z.infer<typeof overrideSchema>;

const levelViewSchema = levelSchema.extend({
  /** A "due" level has been triggered, and is selling or will try again. */
  state: z.enum(["armed", "due", "fired"]),
  /** How far the price must move from here to pass it, in percent. Null for a level that is not a price. */
  distancePercent: z.number().nullable(),
  /** The spot price, in SOL per token, at which it would be passed. */
  priceSOL: z.number().nullable(),
  /** When the time limit ends. */
  dueAt: z.string().nullable(),
  /** Why it became due, in words. For an armed level, why it might not fire. */
  reason: z.string().nullable(),
  firedAt: z.string().nullable(),
});
export type LevelView = z.infer<typeof levelViewSchema>;

/** The exit levels of one open position, and their state. */
export const protectionSchema = z.object({
  positionId: z.string(),
  walletId: z.string(),
  mint: z.string(),
  source: z.enum(["wallet", "none", "strategy", "levels"]),
  strategyId: z.string().nullable(),
  /** "protected" needs an armed stop or trailing stop. "blocked" cannot be sold at present; `warning` says why. */
  state: z.enum(["protected", "unprotected", "selling", "retrying", "blocked"]),
  warning: z.string().nullable(),
  /** The price at which the holding would sell now, against its average entry price, in percent. */
  changePercent: z.number().nullable(),
  levels: z.array(levelViewSchema),
  /** The levels as they were last set, whether or not they can fire. */
  chosenLevels: z.array(levelSchema),
  /** The share of the holding that was bought here, in percent. No level sells the rest. */
  guardedPercent: z.number(),
  /** After a restore: no level is armed until the owner sets this position's exits again. */
  unconfirmed: z.boolean(),
  /** The nearest armed level. */
  next: levelIdSchema.nullable(),
  failedTries: z.number(),
});
export type Protection = z.infer<typeof protectionSchema>;

const restingFields = z.object({
  /** Chosen by the client, so that a repeat places nothing new. */
  id: tradeIdSchema,
  tokenAddress: addressSchema,
  walletId: z.string().max(64).optional(),
  /** It waits for a rise if this is above the present market cap, and for a fall if it is below. */
  marketCapUsd: marketCapSchema,
  expiresInSeconds: z
    .number()
    .int()
    .min(1)
    .max(30 * 24 * 3_600, "must be at most 30 days")
    .default(24 * 3_600),
  slippagePercentage: z.number().min(0).max(100).optional(),
  /** Settles which way it waits, wherever the market cap is by then. */
  direction: z.enum(["above", "below"], "must be above or below").optional(),
  /** In place of the saved ones. */
  fees: tradingPreferencesSchema
    .pick({ mevProtection: true, bribeAmountSol: true, autoBribe: true, priorityFeeSol: true, autoPriorityFee: true })
    .partial()
    .optional(),
  postId: postIdSchema.nullish(),
});

export const restingRequestSchema = z.discriminatedUnion(
  "side",
  [
    restingFields.extend({
      side: z.literal("buy"),
      amountLamports: amountTextSchema,
      exits: exitLevelsSchema.optional(),
      /** Read when the order triggers. */
      preset: presetNumberSchema.optional(),
    }),
    restingFields.extend({ side: z.literal("sell"), amount: sellPercentSchema }),
  ],
  'must be "buy" or "sell"',
);
export type RestingRequest = z.input<typeof restingRequestSchema>;

/** A change whose consequences can be asked for before it is made. */
export const changeSchema = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.literal("exits"), positionId: z.string(), override: overrideSchema }),
    z.object({ type: z.literal("levels"), positionId: z.string(), levels: exitLevelsSchema }),
    z.object({ type: z.literal("editStrategy"), strategyId: z.string(), change: exitLevelsSchema }),
    z.object({ type: z.literal("deleteStrategy"), strategyId: z.string() }),
    /** By wallet id. */
    z.object({
      type: z.literal("assign"),
      strategyIds: lengthFirst(z.record(z.string(), assignmentSchema.shape.strategyId), 1_000),
    }),
    z.object({ type: z.literal("resting"), order: restingRequestSchema }),
    z.object({ type: z.literal("resume") }),
  ],
  "must be exits, levels, editStrategy, deleteStrategy, assign, resting or resume",
);
export type Change = z.input<typeof changeSchema>;

export const restingOrderSchema = z.object({
  id: z.string(),
  walletId: z.string(),
  mint: z.string(),
  symbol: z.string(),
  side: z.enum(["buy", "sell"]),
  /** Lamports for a buy. */
  amountLamports: amountTextSchema.nullable(),
  /** A percentage of the holding for a sale. */
  percent: z.number().nullable(),
  marketCapUsd: z.number(),
  direction: z.enum(["above", "below"]),
  currentMarketCapUsd: z.number().nullable(),
  status: z.enum(["waiting", "sending", "filled", "failed", "cancelled", "expired"]),
  note: z.string().nullable(),
  createdAt: z.string(),
  expiresAt: z.string(),
});
export type RestingOrder = z.infer<typeof restingOrderSchema>;

export const automationStateSchema = z.object({
  protections: z.array(protectionSchema),
  /** The open ones, then those that ended lately. */
  resting: z.array(restingOrderSchema),
  /** Those that wait, then those that ended lately. A holding's own are listed only while they are blind. */
  alerts: z.array(coinAlertSchema),
  /** The open ones, then those that ended lately. */
  rules: z.array(ruleSchema),
  /** Set by the panic command, until buying is resumed. */
  haltedAt: z.string().nullable(),
  /** Realised since midnight UTC, over all real wallets. */
  realisedTodayLamports: signedAmountTextSchema,
  /** The daily loss limit has been reached. */
  lossLocked: z.boolean(),
  /** The same two for paper wallets, which are counted apart. */
  paper: z.object({ realisedTodayLamports: signedAmountTextSchema, lossLocked: z.boolean() }),
});
export type AutomationState = z.infer<typeof automationStateSchema>;
