import { SYSVAR_INSTRUCTIONS_PUBKEY } from "@solana/web3.js";
import type BN from "bn.js";
import type { Side } from "../../../protocol/trading/order";
import { readonly } from "../instructions";
import { feeInQuote, fromBn } from "../maths";
import type { Quote } from "../venue";

// What DBC and DAMM v2 have in common.

export const SWAP2 = "414b3f4ceb5b5b88";
export const SWAP_MODE = { exactIn: 0, partialFill: 1 };
export const RATE_LIMITER = 2;
export const NOTHING: Quote = { amountOut: 0n, feeLamports: 0n };
/** Lets the program check that the transaction holds no second swap to dodge a fee with. */
export const INSTRUCTIONS_SYSVAR = readonly(SYSVAR_INSTRUCTIONS_PUBKEY.toBase58());

export const numeratorToBps = (numerator: BN): number => numerator.toNumber() / 100_000;

export function toQuote(side: Side, amountIn: BN, amountOut: BN, fees: BN[], feesOnInput: boolean): Quote {
  const fee = fees.reduce((total, part) => total + fromBn(part), 0n);
  const [feeIn, feeOut] = feesOnInput ? [fee, 0n] : [0n, fee];
  const swapped = { amountIn: fromBn(amountIn), amountOut: fromBn(amountOut), feeIn, feeOut };
  return { amountOut: swapped.amountOut, feeLamports: feeInQuote(side, swapped) };
}
