import { z } from "zod";
import { isAddress } from "./address";
import { fitsAmount } from "./money";

/** An amount as it crosses JSON, where a number would round above 2^53. */
export const amountTextSchema = z
  .string("must be a whole number written as text")
  .refine((text) => /^\d{1,20}$/.test(text) && fitsAmount(BigInt(text)), "must be a whole number below 2^64");
export const signedAmountTextSchema = z.string().regex(/^-?\d+$/);

export const addressSchema = z.string("must be a Solana address").trim().refine(isAddress, "is not a Solana address");
