import { z } from "zod";
import { addressSchema, amountTextSchema, signedAmountTextSchema } from "../solana/schemas";
import { LONGEST_WALLET_NAME, PLAY_MONEY_SOL } from "./limits";

export const walletSchema = z.object({
  id: z.string(),
  walletName: z.string(),
  /** Empty for a paper wallet, so that nothing can be sent to it. */
  walletAddress: z.string(),
  /** It trades the real market with no money. */
  paper: z.boolean(),
  /** What a paper wallet started with. */
  startingLamports: amountTextSchema.optional(),
  isActive: z.boolean(),
  createdAt: z.string(),
  lastUsedAt: z.string().optional(),
  automation_strategy_id: z.string().nullable(),
});
export type Wallet = z.infer<typeof walletSchema>;

export const walletFundsSchema = z.object({
  walletId: z.string(),
  /** Null until the node has answered. */
  balanceLamports: amountTextSchema.nullable(),
  /** Over the wallet's whole life: closed positions and the fees of failed orders too. */
  realisedLamports: signedAmountTextSchema,
  /** How many received tokens are folded away, unpriced. */
  foldedTokens: z.number().optional(),
});
export type WalletFunds = z.infer<typeof walletFundsSchema>;

export const archivedWalletSchema = walletSchema
  .pick({ id: true, walletName: true, walletAddress: true })
  .extend({ deletedAt: z.string(), erasedAt: z.string() });
export type ArchivedWallet = z.infer<typeof archivedWalletSchema>;

export const walletNameSchema = z.object({
  walletName: z
    .string("is required")
    .trim()
    .min(1, "is required")
    .max(LONGEST_WALLET_NAME, `must be at most ${LONGEST_WALLET_NAME} characters`)
    .regex(/^\P{Cc}*$/u, "must be one line of text"),
});

const BALANCE_RANGE = "must be from 0.01 to 1000000 SOL";
export const paperBalanceSchema = z.number(BALANCE_RANGE).min(0.01, BALANCE_RANGE).max(1_000_000, BALANCE_RANGE);

const paperWalletSchema = walletNameSchema.extend({
  paper: z.literal(true),
  balanceSol: paperBalanceSchema.default(PLAY_MONEY_SOL),
  privateKey: z.never("must be left out, since a paper wallet has no key").optional(),
});

const realWalletSchema = walletNameSchema.extend({
  paper: z.literal(false).optional(),
  /** Sealed to the server's envelope key or, from scripts, as text. */
  privateKey: z.string("is required").min(1, "is required").max(2_000, "is too long to be a key"),
  /** If given, the key must belong to it. */
  walletAddress: addressSchema.optional(),
});

export const newWalletSchema = z.discriminatedUnion(
  "paper",
  [realWalletSchema, paperWalletSchema],
  "must be true or false",
);
export type NewWallet = z.input<typeof newWalletSchema>;

/** How long a paper order takes to land: the median of the server's last real `orders`, or a default if there are none. */
export const landingDelaySchema = z.object({ ms: z.number(), orders: z.number() });
export type LandingDelay = z.infer<typeof landingDelaySchema>;

/** The public half of a key pair that a wallet's key is sealed to on its way, as a JWK. */
export const envelopeKeySchema = z.object({
  kty: z.literal("EC"),
  crv: z.literal("P-256"),
  x: z.string().max(64),
  y: z.string().max(64),
});
export type EnvelopeKey = z.infer<typeof envelopeKeySchema>;

export const exportedKeySchema = z.object({ privateKey: z.string() });
export type ExportedKey = z.infer<typeof exportedKeySchema>;

/** The form of a private key that has been sealed to the server. */
export const COMPACT_JWE = /^eyJ[\w-]+(\.[\w-]*){4}$/;
