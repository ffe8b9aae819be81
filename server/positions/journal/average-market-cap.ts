/** Weighted by tokens. Null if that of any fill is not known. */
export function averageMarketCap(
  fills: readonly { tokens: bigint | string; marketCapUsd: number | null }[],
): number | null {
  let tokens = 0;
  let weighted = 0;
  for (const fill of fills) {
    if (fill.marketCapUsd === null) return null;
    tokens += Number(fill.tokens);
    weighted += Number(fill.tokens) * fill.marketCapUsd;
  }
  return tokens > 0 ? weighted / tokens : null;
}
