import { Refusal } from "../../protocol/base/errors";
import {
  type Bps,
  type Lamports,
  larger,
  type RawTokens,
  rawTokens,
  shareOf,
  smaller,
  solText,
} from "../../protocol/solana/money";
import { balanceOf, type OpenPosition } from "../positions/ledger";
import type { Pool } from "../venues/venue";

export type SaleSize =
  | { share: Bps }
  /** The exact amount that a preview showed, for a share or for the stake. */
  | { tokens: RawTokens; isStake: boolean }
  /** Sells `owed` first, then each share of what is left. Tokens of unknown cost are left alone. */
  | { ofBought: Bps[]; owed?: bigint }
  /** What an earlier sale had to leave unsold. */
  | { owed: bigint }
  /** Just enough to return so many lamports. */
  | { proceeds: bigint }
  /** Just enough to return what the position cost. */
  | "stake";

function stakeLeftIn(position: OpenPosition, reserved: RawTokens): bigint {
  if (reserved > 0n) throw new Refusal("position.none", "A sale is still confirming, so the stake is not yet known.");
  const stake = position.invested - position.sold;
  if (stake <= 0n) throw new Refusal("order.tooSmall", "This position has already returned its stake.");
  return stake;
}

/** The fewest tokens that return this amount, and this sale's own fee. `name` goes before the amount in a refusal. */
function tokensFor(amount: bigint, free: RawTokens, pool: Pool, fee: Lamports, name = ""): RawTokens {
  if (amount === 0n) throw new Refusal("order.tooSmall", "The amount must be above 0.");
  const covers = (tokens: bigint): boolean => pool.quote("sell", tokens).amountOut >= amount + fee;
  if (!covers(free)) {
    throw new Refusal("order.tooSmall", `The whole holding is worth less than ${name}${solText(amount)}.`);
  }
  let low = 0n;
  let high: bigint = free;
  while (high - low > 1n) {
    const middle = (low + high) / 2n;
    if (covers(middle)) high = middle;
    else low = middle;
  }
  return rawTokens(high);
}

export function exitTokens(shares: Bps[], held: RawTokens, owed = 0n): RawTokens {
  if (held <= 0n) throw new Refusal("position.none", "The whole holding is already being sold.");
  const left = shares.reduce(
    (rest, share) => rawTokens(rest - shareOf(rest, share)),
    rawTokens(larger(0n, held - owed)),
  );
  return rawTokens(larger(1n, held - left));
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
  if (size === "stake") return tokensFor(stakeLeftIn(position, reserved), free, pool, fee, "its stake of ");
  if ("proceeds" in size) return tokensFor(size.proceeds, free, pool, fee);
  if ("tokens" in size && size.isStake) stakeLeftIn(position, reserved);
  if ("ofBought" in size) return exitTokens(size.ofBought, rawTokens(position.bought - reserved), size.owed);
  if ("owed" in size) return rawTokens(smaller<bigint>(size.owed, free));
  const tokens = "tokens" in size ? size.tokens : shareOf(free, size.share);
  if (tokens > free) throw new Refusal("position.none", "The holding is now smaller than this sale.");
  if (tokens === 0n)
    throw new Refusal("order.tooSmall", "That share of the holding is less than one unit of the token.");
  return tokens;
}
