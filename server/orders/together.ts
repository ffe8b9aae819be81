import { smaller, sum } from "../../protocol/solana/money";
import type { Preview, Side } from "../../protocol/trading/order";
import type { Pool } from "../venues/venue";

const COMPLETES_CURVE = "Together these buys complete the curve, so the last of them may fail.";

/** What the previews that would not be refused put into the pool. */
export const totalIn = (previews: readonly Preview[]): bigint =>
  sum(previews.flatMap(({ refusal, amountIn }) => (refusal ? [] : BigInt(amountIn))));

/**
 * Orders that are sent together land in any order, and each moves the price for the next. So an order's minimum is what
 * it would get if it landed last, less its slippage, and what it can expect is its share of what they all get.
 */
export function amongOthers(
  preview: Preview,
  side: Side,
  total: bigint,
  pool: Pool,
): { preview: Preview; othersImpactPercent: number } {
  const own = BigInt(preview.amountIn);
  const alone = pool.quote(side, own).amountOut;
  if (preview.refusal || own >= total || alone === 0n) return { preview, othersImpactPercent: 0 };
  const all = pool.quote(side, total);
  // The last buy could then get nothing, and a minimum of nothing would protect none of them.
  if (all.unspent)
    return { preview: { ...preview, warnings: [...preview.warnings, COMPLETES_CURVE] }, othersImpactPercent: 0 };

  const last = all.amountOut - pool.quote(side, total - own).amountOut;
  const average = (all.amountOut * own) / total;
  const scaled = (amount: string, to: bigint): string => ((BigInt(amount) * smaller(to, alone)) / alone).toString();
  return {
    preview: { ...preview, expectedOut: scaled(preview.expectedOut, average), minOut: scaled(preview.minOut, last) },
    othersImpactPercent: Math.max(0, (1 - Number(last) / Number(alone)) * 100),
  };
}
