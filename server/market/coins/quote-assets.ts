import type { Address } from "../../../protocol/solana/address";
import { SOL_DECIMALS } from "../../../protocol/solana/money";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";

export interface QuoteAsset {
  symbol: string;
  /** Raw units in one. */
  unit: number;
  usd: number | null;
}

const DOLLARS: Partial<Record<Address, string>> = {
  EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v: "USDC",
  USD1ttGY1N17NEEHLmELoaybftRBUSErhqYiQzvEmuB: "USD1",
  Es9vMFrzaCERmJfrF4H2FYD4KCoNkY11McCe8BenwNYB: "USDT",
};

/** A coin that trades against anything but SOL or a dollar has no dollar figures. */
export function quoteAssetOf(mint: Address, solUsd: number | null): QuoteAsset {
  if (mint === WRAPPED_SOL) return { symbol: "SOL", unit: 10 ** SOL_DECIMALS, usd: solUsd };
  const symbol = DOLLARS[mint];
  return symbol ? { symbol, unit: 1e6, usd: 1 } : { symbol: "raw units", unit: 1, usd: null };
}
