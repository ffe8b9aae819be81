import type { Address } from "../../../protocol/solana/address";
import { SOL_DECIMALS } from "../../../protocol/solana/money";
import { DOLLAR_MINTS, WRAPPED_SOL } from "../../../protocol/solana/programs";

export interface QuoteAsset {
  symbol: string;
  /** Raw units in one. */
  unit: number;
  usd: number | null;
}

/** A coin that trades against anything but SOL or a dollar has no dollar figures. */
export function quoteAssetOf(mint: Address, solUsd: number | null): QuoteAsset {
  if (mint === WRAPPED_SOL) return { symbol: "SOL", unit: 10 ** SOL_DECIMALS, usd: solUsd };
  const symbol = DOLLAR_MINTS[mint];
  return symbol ? { symbol, unit: 1e6, usd: 1 } : { symbol: "raw units", unit: 1, usd: null };
}
