import type { Address } from "../../protocol/solana/address";
import { WRAPPED_SOL } from "../../protocol/solana/programs";

/** Wrapped SOL, USDC, USD1 and USDT, in order of preference. */
export const MONEY: readonly Address[] = [
  WRAPPED_SOL,
  "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v",
  "USD1ttGY1N17NEEHLmELoaybftRBUSErhqYiQzvEmuB",
  "Es9vMFrzaCERmJfrF4H2FYD4KCoNkY11McCe8BenwNYB",
];

/** Whether a pool lists the quote asset first and the coin second, so that its buys are sales of the coin. */
export function isInverted(first: Address, second: Address): boolean {
  const rank = (mint: Address): number => (MONEY.includes(mint) ? MONEY.indexOf(mint) : MONEY.length);
  return rank(first) < rank(second);
}
