import { sum } from "../../../protocol/solana/money";
import type { Order } from "../../../protocol/trading/order";

type Fill = NonNullable<Order["fill"]>;

/** Paid beside the swap. The venue's fee is inside the swap, and rent is a deposit. */
function extrasOf({ networkFeeLamports, tipLamports, platformFeeLamports, otherCostLamports }: Fill): bigint {
  return sum([networkFeeLamports, tipLamports, platformFeeLamports, otherCostLamports].map(BigInt));
}

export const totalCostsOf = (fill: Fill): bigint => BigInt(fill.venueFeeLamports) + extrasOf(fill);

/** What the order did to the wallet's SOL, rent included. */
export function walletChangeOf(side: Order["side"], fill: Fill): bigint {
  return (side === "buy" ? -1n : 1n) * BigInt(fill.swapLamports) - extrasOf(fill) - BigInt(fill.rentLamports);
}
