import type { Address } from "../../../protocol/solana/address";
import { type CurveListing, startingWith } from "../listing";
import { personOf, progressOf, readCurve } from "./accounts";

export const pumpListing: CurveListing = {
  filters: startingWith("17b7f83760d8ac60"),
  isEnoughToTrade: true,
  read(account) {
    const curve = readCurve(account);
    if (!curve) return null;
    // Ruling out the fee addresses means deriving them, which is too slow for each of ten thousand curves.
    const creatorOf = (mint: Address, believed: Address | null): Address | null =>
      curve.taxExemptCreator === believed ? believed : personOf(curve, mint);
    // A migration empties the curve.
    if (curve.virtualTokens === 0n) return { stage: "migrated", price: null, liquidity: 0, progress: 1, creatorOf };
    const price = Number(curve.virtualQuote) / Number(curve.virtualTokens);
    return {
      stage: curve.complete ? "complete" : "curve",
      price,
      liquidity: Number(curve.realQuote),
      progress: progressOf(curve.realTokens),
      creatorOf,
    };
  },
};
