import { SYSVAR_INSTRUCTIONS_PUBKEY } from "@solana/web3.js";
import BN from "bn.js";
import type { Clock } from "../../../protocol/clock";
import type { Side } from "../../../protocol/order";
import { readonly } from "../instructions";
import { feeInQuote, fromBn, toBn } from "../maths";
import type { Quote } from "../venue";

// What DBC and DAMM v2 have in common.

export const SWAP2 = "414b3f4ceb5b5b88";
export const SWAP_MODE = { exactIn: 0, partialFill: 1 };
export const RATE_LIMITER = 2;
export const NOTHING: Quote = { amountOut: 0n, feeLamports: 0n };
/** Lets the program check that the transaction holds no second swap to dodge a fee with. */
export const INSTRUCTIONS_SYSVAR = readonly(SYSVAR_INSTRUCTIONS_PUBKEY.toBase58());

const BY_SLOT = 0;
/** Slots are no longer than this, so the estimate errs towards an earlier moment and a higher fee. */
const SLOT_MS = 400;

export const numeratorToBps = (numerator: BN): number => numerator.toNumber() / 100_000;

/**
 * Fee schedules run on slots or on seconds; this tells where one stands whenever it is asked. It never answers
 * before the start, where the SDKs would give the schedule's lowest fee.
 */
export function scheduleClock(clock: Clock, slot: number, activationType: number, start: BN): () => BN {
  const readAt = clock.now();
  return () => {
    const point = activationType === BY_SLOT ? slot + (clock.now() - readAt) / SLOT_MS : clock.now() / 1_000;
    return BN.max(start, toBn(Math.floor(point)));
  };
}

export function toQuote(side: Side, amountIn: BN, amountOut: BN, fees: BN[], feesOnInput: boolean): Quote {
  const fee = fees.reduce((total, part) => total + fromBn(part), 0n);
  const [feeIn, feeOut] = feesOnInput ? [fee, 0n] : [0n, fee];
  const swapped = { amountIn: fromBn(amountIn), amountOut: fromBn(amountOut), feeIn, feeOut };
  return { amountOut: swapped.amountOut, feeLamports: feeInQuote(side, swapped) };
}
