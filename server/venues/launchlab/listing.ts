import { type CurveListing, startingWith } from "../listing";
import { priceOf, readCurve, STATUS } from "./accounts";

export const launchLabListing: CurveListing = {
  filters: startingWith("f7ede3f5d7c3de46"),
  read(account) {
    const curve = readCurve(account);
    if (!curve) return null;
    // The fixed and linear curves keep other things in the virtual reserves.
    const constantProduct = curve.virtualQuote > 0n && curve.virtualTokens > curve.tokensForSale;
    return {
      stage: curve.status === STATUS.funding ? "curve" : curve.status === STATUS.migrated ? "migrated" : "complete",
      price: constantProduct ? priceOf(curve) : null,
      liquidity: Number(curve.raised),
      progress: Math.min(1, Number(curve.raised) / Number(curve.target)),
    };
  },
};
