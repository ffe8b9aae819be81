import type { Address } from "../../../protocol/address";
import type { Side } from "../../../protocol/order";
import type { Pool } from "../venue";

/** A coin as Jupiter last quoted it. Its quotes have the fees of the route in them, and do not tell them apart. */
export function polledPool(mint: Address, price: number, amountOut: (side: Side, amountIn: bigint) => bigint): Pool {
  return {
    venue: "jupiter",
    address: mint,
    creator: null,
    price,
    progress: null,
    layout: () => mint,
    quote: (side, amountIn) => ({ amountOut: amountOut(side, amountIn), feeLamports: 0n }),
    plan: () => Promise.reject(new Error("A swap through Jupiter is built for each order, and cannot be armed")),
  };
}
