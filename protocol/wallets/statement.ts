import { z } from "zod";
import { amountTextSchema, signedAmountTextSchema } from "../solana/schemas";

/** One transaction that Mintwire sent for a wallet, and that reached the chain. */
export const statementEntrySchema = z.object({
  signature: z.string(),
  /** A rent recovery also claims any cashback. A failed transaction, of any kind, paid only its network fee. */
  kind: z.enum(["buy", "sell", "rentRecovery", "withdrawal", "planPayment", "failed"]),
  /** What it did to the wallet's SOL, with every fee and deposit. */
  changeLamports: signedAmountTextSchema,
  networkFeeLamports: amountTextSchema,
  /** The venue's cashback that it claimed. */
  cashbackLamports: signedAmountTextSchema,
  /** The node could not give the transaction, so the change was worked out from balances. */
  estimated: z.boolean(),
  /** Null for a transfer of SOL. */
  mint: z.string().nullable(),
  symbol: z.string().nullable(),
  slot: z.number(),
  settledAt: z.string(),
});
export type StatementEntry = z.infer<typeof statementEntrySchema>;
