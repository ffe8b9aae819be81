import type { Side } from "../../../protocol/trading/order";
import type { Pool, Quote } from "../../venues/venue";

const SCALE = 1_000_000_000n;

/** Only the price and the quotes differ from the real pool's, so these pools can be asked what a holding is worth, and no more. */
function moved(pool: Pool, price: number, quote: Pool["quote"], mostSold: bigint | undefined): Pool {
  return Object.assign(Object.create(pool) as Pool, { price, quote, mostSold });
}

/** On a constant-product curve, a swap's average price is the geometric mean of the prices before and after it. */
const priceAfter = ({ price }: Pool, lamports: bigint, tokens: bigint): number =>
  tokens > 0n && price > 0 ? (Number(lamports) / Number(tokens)) ** 2 / price : price;

/** The pool with every price multiplied. An estimate, since its depth would change too. */
export function atMultiple(pool: Pool, multiple: number): Pool {
  const factor = BigInt(Math.max(1, Math.round(multiple * Number(SCALE))));
  const quote = (side: Side, amountIn: bigint): Quote => {
    const { amountOut, feeLamports, unspent } = pool.quote(side, amountIn);
    return side === "buy"
      ? { amountOut: (amountOut * SCALE) / factor, feeLamports, unspent }
      : { amountOut: (amountOut * factor) / SCALE, feeLamports: (feeLamports * factor) / SCALE };
  };
  return moved(pool, pool.price * multiple, quote, undefined);
}

/** A sale after our buy first takes the price back to where it is now, and then goes on as it would today. */
export function afterBuy(pool: Pool, spent: bigint, { amountOut: bought, feeLamports }: Quote): Pool {
  const sale = pool.quote("sell", bought);
  const gross = sale.amountOut + sale.feeLamports;
  const returned = gross === 0n ? 0n : ((spent - feeLamports) * sale.amountOut) / gross;
  const worth = (tokens: bigint): bigint =>
    tokens <= bought ? (returned * tokens) / bought : returned + pool.quote("sell", tokens - bought).amountOut;
  const mostSold = pool.mostSold === undefined ? undefined : pool.mostSold + bought;
  const price = priceAfter(pool, spent - feeLamports, bought);
  return moved(pool, price, (_, tokens) => ({ amountOut: worth(tokens), feeLamports: 0n }), mostSold);
}

/** A sale after ours gets what it would have added to ours. */
export function afterSale(pool: Pool, sold: bigint): Pool {
  const worth = (tokens: bigint): bigint =>
    pool.quote("sell", sold + tokens).amountOut - pool.quote("sell", sold).amountOut;
  const mostSold = pool.mostSold === undefined ? undefined : pool.mostSold - sold;
  const { amountOut, feeLamports } = pool.quote("sell", sold);
  const price = priceAfter(pool, amountOut + feeLamports, sold);
  return moved(pool, price, (_, tokens) => ({ amountOut: worth(tokens), feeLamports: 0n }), mostSold);
}
