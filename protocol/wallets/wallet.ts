import { z } from "zod";
import { addressSchema } from "../solana/address";
import { amountTextSchema, signedAmountTextSchema } from "../solana/money";

export const LONGEST_WALLET_NAME = 40;
/** How long a deleted wallet can be restored. */
export const ARCHIVE_DAYS = 30;
export const PLAY_MONEY_SOL = 10;

export const walletSchema = z.object({
  id: z.string(),
  walletName: z.string(),
  walletAddress: z.string(),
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

export const newWalletSchema = walletNameSchema.extend({
  /** Sealed to the server's envelope key or, from scripts, as text. */
  privateKey: z.string("is required").min(1, "is required").max(2_000, "is too long to be a key"),
  /** If given, the key must belong to it. */
  walletAddress: addressSchema.optional(),
});
export type NewWallet = z.infer<typeof newWalletSchema>;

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
