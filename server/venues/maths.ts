import BN from "bn.js";
import type { Side } from "../../protocol/trading/order";

export const toBn = (value: bigint | number): BN => new BN(value.toString());
export const fromBn = (value: BN): bigint => BigInt(value.toString());

/** Raydium gives its rates in millionths. */
export const MILLION = 1_000_000n;
export const millionthsToBps = (rate: bigint): number => Number(rate) / 100;

/** Meteora keeps the square root of a price, with 64 binary places. */
export const priceOfRoot = (root: bigint): number => (Number(root) / 2 ** 64) ** 2;

/** Constant product, rounded down. */
export function swapOut(amountIn: bigint, reserveIn: bigint, reserveOut: bigint): bigint {
  return amountIn <= 0n ? 0n : (amountIn * reserveOut) / (reserveIn + amountIn);
}

/** One swap as the trader saw it, and the fees that were taken on the way in and on the way out. */
export interface Swapped {
  amountIn: bigint;
  amountOut: bigint;
  feeIn: bigint;
  feeOut: bigint;
}

/** A fee that was taken in the coin is valued at the swap's own price. */
export function feeInQuote(side: Side, { amountIn, amountOut, feeIn, feeOut }: Swapped): bigint {
  const netIn = amountIn - feeIn;
  const grossOut = amountOut + feeOut;
  if (side === "buy") return feeIn + (grossOut > 0n ? (feeOut * netIn) / grossOut : 0n);
  return feeOut + (netIn > 0n ? (feeIn * grossOut) / netIn : 0n);
}
