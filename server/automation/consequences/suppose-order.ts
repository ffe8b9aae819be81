import { Refusal } from "../../../protocol/base/errors";
import { lamports, rawTokens, smaller } from "../../../protocol/solana/money";
import type { Side } from "../../../protocol/trading/order";
import type { ExitLevels } from "../../../protocol/trading/strategy";
import type { PresetNumber } from "../../../protocol/trading/presets";
import { applyFill, balanceOf, type Book, NO_COSTS } from "../../positions/ledger";
import { payablePart } from "../../venues/sale-cap";
import { NO_CONTEXT } from "../../positions/trade-context";
import type { Pool } from "../../venues/venue";
import type { ExitEvent } from "../exits/decide-exits";
import type { Supposition } from "./foresee";
import { afterBuy, afterSale } from "./moved-pool";

export interface SupposedOrder {
  side: Side;
  /** Lamports on a buy, raw tokens on a sale. */
  amountIn: bigint;
  /** What all the orders that are sent with it put in, its own amount included. It is taken to land first. */
  together?: bigint;
  exits?: ExitLevels;
  preset?: PresetNumber;
  postId?: string | null;
}

/** What the engine would be told if the order filled at this pool's quote. */
export function supposeOrder(
  { side, amountIn, together, postId }: SupposedOrder,
  book: Book,
  pool: Pool,
  at: string,
  /** What the exits that come with a buy would tell the engine. */
  eventsOfPlan: (isFirstBuy: boolean) => ExitEvent[],
): Supposition {
  const fill = { ...NO_COSTS, kind: side, signature: null, slot: book.lastSlot, at };
  const held = book.position?.bought ?? 0n;
  if (side === "sell") {
    const sold = rawTokens(payablePart(pool, smaller<bigint>(amountIn, balanceOf(book.position))));
    return {
      events: [
        { type: "saleSent", tradeId: "", sold, held, pool },
        { type: "saleSettled", tradeId: "", filled: true },
      ],
      facts: { position: applyFill(book, { ...fill, tokens: sold }).position, pool: afterSale(pool, together ?? sold) },
    };
  }
  const quote = pool.quote("buy", amountIn);
  if (quote.amountOut <= 0n) throw new Refusal("order.tooSmall", "That amount is too small to buy anything.");
  const swap = lamports(amountIn - (quote.unspent ?? 0n));
  const context = { ...NO_CONTEXT, postId: postId || null };
  const { position } = applyFill(book, { ...fill, tokens: rawTokens(quote.amountOut), swap, context });
  const isFirstBuy = held === 0n;
  const all = pool.quote("buy", together ?? amountIn);
  const poolAfter = afterBuy(pool, (together ?? amountIn) - (all.unspent ?? 0n), all);
  return {
    events: [...eventsOfPlan(isFirstBuy), { type: "buyFilled" }],
    facts: { position, pool: poolAfter, ...(isFirstBuy && { heldMs: 0 }) },
  };
}
