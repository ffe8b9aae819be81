import { z } from "zod";
import { amountTextSchema, signedAmountTextSchema } from "./money";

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
});
export type WalletFunds = z.infer<typeof walletFundsSchema>;
