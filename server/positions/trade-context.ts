import type { Order } from "../../protocol/trading/order";
import type { OrdersTable } from "../store/schema";

/** What a trade remembers, beside its amounts. No money is worked out from it. */
export type TradeContext = Pick<Order, "postId" | "postAuthor" | "preset" | "ruleId" | "marketCapUsd">;

export const NO_CONTEXT: TradeContext = {
  postId: null,
  postAuthor: null,
  preset: null,
  ruleId: null,
  marketCapUsd: null,
};

export const CONTEXT_COLUMNS = ["post_id", "post_author", "preset", "rule_id", "market_cap_usd"] as const;

export function contextOf(order: Pick<OrdersTable, (typeof CONTEXT_COLUMNS)[number]>): TradeContext {
  return {
    postId: order.post_id,
    postAuthor: order.post_author,
    preset: order.preset,
    ruleId: order.rule_id,
    marketCapUsd: order.market_cap_usd === null ? null : Number(order.market_cap_usd),
  };
}

interface Lot {
  tokens: bigint;
  context: TradeContext;
}

function averageMarketCap(held: Lot, added: Lot): number | null {
  const before = held.context.marketCapUsd;
  const now = added.context.marketCapUsd;
  if (held.tokens === 0n) return now;
  if (before === null || now === null) return null;
  return (before * Number(held.tokens) + now * Number(added.tokens)) / Number(held.tokens + added.tokens);
}

/**
 * A position keeps its first post and its first preset, and averages its market caps by tokens. Where only tokens from
 * outside have kept it open, the old post is dropped: its deletion must not sell a new buy.
 */
export function contextAfterBuy(held: Lot, added: Lot): TradeContext {
  const { postId, postAuthor } = held.context.postId === null || held.tokens === 0n ? added.context : held.context;
  const preset = held.context.preset ?? added.context.preset;
  // As in the journal, it belongs to a rule only if that rule opened it.
  const { ruleId } = held.tokens === 0n ? added.context : held.context;
  return { postId, postAuthor, preset, ruleId, marketCapUsd: averageMarketCap(held, added) };
}
