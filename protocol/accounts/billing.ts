import { z } from "zod";
import { amountTextSchema } from "../solana/schemas";
import { orderSchema } from "../trading/order";
import { planIdSchema, planSchema } from "./plan";

/** What anyone may know about this installation's prices. */
export const offerSchema = z.object({
  enabled: z.boolean(),
  plans: z.array(planSchema.extend({ savingPercent: z.number() })),
  /** Before the cashback. */
  platformFeePercent: z.number(),
  cashbackPercent: z.number(),
});
export type Offer = z.infer<typeof offerSchema>;

const paymentSchema = z.object({
  signature: z.string(),
  planId: planIdSchema,
  amountLamports: amountTextSchema,
  creditedAt: z.string(),
});

export const subscriptionSchema = z.object({
  status: z.enum(["active", "inactive", "expired"]),
  /** The user needs no plan: billing is off, or they own this installation. */
  free: z.boolean(),
  planId: planIdSchema.nullable(),
  expiresAt: z.string().nullable(),
  /** Only for those whose plan includes it. */
  communityUrl: z.string().nullable(),
  /** Newest first. */
  payments: z.array(paymentSchema),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

export const invoiceSchema = z.object({
  id: z.string(),
  planId: planIdSchema,
  amountLamports: amountTextSchema,
  recipient: z.string(),
  reference: z.string(),
  /** A Solana Pay transfer request. */
  url: z.string(),
  /** "confirming" means that a payment has been seen and is not yet final. */
  status: z.enum(["open", "confirming", "paid"]),
  /** The amount of a payment that fell short of the price, and so was not credited. */
  shortLamports: amountTextSchema.nullable(),
  /** The latest try at paying it from a trading wallet. */
  walletPayment: orderSchema.pick({ status: true, error: true }).nullable(),
});
export type Invoice = z.infer<typeof invoiceSchema>;
