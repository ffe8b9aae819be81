import { SOL_DECIMALS } from "../../protocol/solana/money";
import type { Fill } from "./ledger";

/** The market cap in dollars at a swap's own price. The venue's fee is left out, so that it matches the chart. */
export function fillMarketCap(fill: Fill, supply: bigint | undefined, solUsd: number | null): number | null {
  const { kind, tokens, swap, venueFee } = fill;
  if ((kind !== "buy" && kind !== "sell") || tokens === 0n || !supply || solUsd === null) return null;
  const paid = kind === "buy" ? swap - venueFee : swap + venueFee;
  const inSol = ((Number(paid) / Number(tokens)) * Number(supply)) / 10 ** SOL_DECIMALS;
  return Math.round(inSol * solUsd * 100) / 100;
}
