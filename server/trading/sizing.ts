import { Refusal } from "../../protocol/errors";
import { type Bps, type Lamports, type RawTokens, rawTokens, shareOf, solText } from "../../protocol/money";
import type { Pool } from "../venues/venue";
import { balanceOf, type OpenPosition } from "./ledger";

export type SaleSize = { share: Bps } | { tokens: RawTokens } | "stake";

/** The fewest tokens that return what the position has cost and not yet paid back, and this sale's own fee. */
function tokensForStake(position: OpenPosition, free: RawTokens, pool: Pool, fee: Lamports): RawTokens {
  const stake = position.invested - position.sold;
  if (stake <= 0n) throw new Refusal("order.tooSmall", "This position has already returned its stake.");
  const covers = (tokens: bigint): boolean => pool.quote("sell", tokens).amountOut >= stake + fee;
  if (!covers(free)) {
    throw new Refusal("order.tooSmall", `The whole holding is worth less than its stake of ${solText(stake)}.`);
  }
  let [low, high] = [0n, free as bigint];
  while (high - low > 1n) {
    const middle = (low + high) / 2n;
    if (covers(middle)) high = middle;
    else low = middle;
  }
  return rawTokens(high);
}

/** A share is of the tokens that no pending sale has reserved. */
export function tokensToSell(
  size: SaleSize,
  position: OpenPosition,
  reserved: RawTokens,
  pool: Pool,
  fee: Lamports,
): RawTokens {
  const free = rawTokens(balanceOf(position) - reserved);
  if (free <= 0n) throw new Refusal("position.none", "The whole holding is already being sold.");
  if (size === "stake") {
    if (reserved > 0n) throw new Refusal("position.none", "A sale is still confirming, so the stake is not yet known.");
    return tokensForStake(position, free, pool, fee);
  }
  const tokens = "share" in size ? shareOf(free, size.share) : size.tokens < free ? size.tokens : free;
  if (tokens === 0n)
    throw new Refusal("order.tooSmall", "That share of the holding is less than one unit of the token.");
  return tokens;
}
