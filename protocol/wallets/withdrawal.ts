import { z } from "zod";
import { addressSchema, amountTextSchema } from "../solana/schemas";
import { orderSchema, tradeIdSchema } from "../trading/order";

export const withdrawalTermsSchema = z.object({
  to: addressSchema,
  amountLamports: z.union([z.literal("max"), amountTextSchema], 'must be lamports written as text, or "max"'),
});
export type WithdrawalTerms = z.infer<typeof withdrawalTermsSchema>;

/** `withdrawalId` is the idempotency key. */
export const withdrawalRequestSchema = withdrawalTermsSchema.extend({ withdrawalId: tradeIdSchema });
export type WithdrawalRequest = z.infer<typeof withdrawalRequestSchema>;

export const withdrawalPreviewSchema = z.object({
  to: z.string(),
  amountLamports: amountTextSchema,
  feeLamports: amountTextSchema,
  /** What the wallet holds afterwards. */
  remainingLamports: amountTextSchema,
  /** The part of that which has to stay, for open positions and pending orders. */
  keptLamports: amountTextSchema,
  /** The user has never withdrawn there, so it takes a fresh sign-in. */
  newAddress: z.boolean(),
  /** No private key exists for the address, as with a token account that is not open yet, or a multisig's vault. */
  keyless: z.boolean(),
});
export type WithdrawalPreview = z.infer<typeof withdrawalPreviewSchema>;

export const withdrawalSchema = orderSchema
  .pick({ status: true, signature: true, walletId: true, error: true, createdAt: true })
  .extend({ withdrawalId: z.string(), to: z.string(), amountLamports: amountTextSchema });
export type Withdrawal = z.infer<typeof withdrawalSchema>;
