import type { Address } from "../../../protocol/solana/address";
import type { Side } from "../../../protocol/trading/order";
import type { Pool } from "../venue";

const cannotArm: Pool["plan"] = () =>
  Promise.reject(new Error("A swap through Jupiter is built for each order, and cannot be armed"));

/** A coin as Jupiter last quoted it. Its quotes include the route's fees, without itemising them. */
export function polledPool(mint: Address, price: number, amountOut: (side: Side, amountIn: bigint) => bigint): Pool {
  return {
    venue: "jupiter",
    address: mint,
    creator: null,
    price,
    progress: null,
    layout: () => mint,
    quote: (side, amountIn) => ({ amountOut: amountOut(side, amountIn), feeLamports: 0n }),
    plan: cannotArm,
  };
}

/** A curve or pool of ours that is quoted in another asset, in lamports at that asset's price. Jupiter does its swaps. */
export function inLamports(pool: Pool, rate: number): Pool {
  const times = (amount: bigint, factor: number): bigint => BigInt(Math.floor(Number(amount) * factor));
  return {
    ...pool,
    venue: "jupiter",
    price: pool.price * rate,
    liquidity: pool.liquidity && pool.liquidity * rate,
    quote(side, amountIn) {
      const { amountOut, feeLamports } = pool.quote(side, side === "buy" ? times(amountIn, 1 / rate) : amountIn);
      return { amountOut: side === "buy" ? amountOut : times(amountOut, rate), feeLamports: times(feeLamports, rate) };
    },
    plan: cannotArm,
  };
}
