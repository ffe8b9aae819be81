import { Refusal } from "../../protocol/base/errors";
import type { Pool } from "./venue";

const percent = (bps: number): string => `${Number((bps / 100).toFixed(2))}%`;

/**
 * A launch's fee can start at 99%. Slippage does not protect against that, because the quote already includes the fee.
 */
export function withFeeCap(pool: Pool, mostBps: number): Pool {
  return {
    ...pool,
    quote(side, amountIn) {
      const feeBps = side === "buy" ? (pool.feeBps?.(amountIn) ?? 0) : 0;
      if (feeBps <= mostBps) return pool.quote(side, amountIn);
      throw new Refusal(
        "coin.feeTooHigh",
        `The venue would take ${percent(feeBps)} of this buy, above the limit of ${percent(mostBps)}. A launch fee usually falls within minutes.`,
      );
    },
  };
}
