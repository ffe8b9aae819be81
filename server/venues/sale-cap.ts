import { smaller } from "../../protocol/solana/money";
import type { Pool } from "./venue";

/**
 * The most tokens that a constant-product market can buy when it prices on more SOL than it holds. Undefined if it
 * holds enough for any sale.
 */
export function mostPayable(tokens: bigint, pricedQuote: bigint, realQuote: bigint): bigint | undefined {
  const tooMuch = realQuote + 1n;
  return pricedQuote > tooMuch ? (tooMuch * tokens - 1n) / (pricedQuote - tooMuch) : undefined;
}

/** As many of the tokens as the pool can pay for. */
export const payablePart = (pool: Pool, tokens: bigint): bigint => smaller(tokens, pool.mostSold ?? tokens);

/** What selling the tokens would return now. Those that the pool cannot pay for count as nothing. */
export const saleValue = (pool: Pool, tokens: bigint): bigint =>
  pool.quote("sell", payablePart(pool, tokens)).amountOut;
