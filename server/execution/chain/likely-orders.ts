import { larger, sum } from "../../../protocol/solana/money";
import type { PendingOrder } from "../order-store";

type Amount = "amount_in" | "min_out" | "expected_out";

/** Every combination of this many orders is tried. Any more are assumed to have all landed, or none of them. */
const MOST_COMBINED = 10;

export const amountOf = (order: PendingOrder, name: Amount): bigint => BigInt(order[name] ?? 0);

export const totalOf = (orders: PendingOrder[], side: "buy" | "sell", name: Amount): bigint =>
  sum(orders.filter(({ action }) => action === side).map((order) => amountOf(order, name)));

/** What the buys among these swaps brought, if together they changed the balance by `change`. */
export const tokensBought = (swaps: PendingOrder[], change: bigint): bigint =>
  change + totalOf(swaps, "sell", "amount_in");

interface Guess {
  swaps: PendingOrder[];
  /** Tokens that must have come or gone outside Mintwire. */
  unexplained: bigint;
  offQuote: bigint;
}

const magnitude = (amount: bigint): bigint => larger(amount, -amount);

/** Null if the tokens did not move as far as these swaps would have moved them. */
function guessOf(swaps: PendingOrder[], change: bigint): Guess | null {
  const bought = tokensBought(swaps, change);
  if (!swaps.some(({ action }) => action === "buy"))
    return bought > 0n ? null : { swaps, unexplained: -bought, offQuote: 0n };
  if (bought < larger(1n, totalOf(swaps, "buy", "min_out"))) return null;
  return { swaps, unexplained: 0n, offQuote: magnitude(bought - totalOf(swaps, "buy", "expected_out")) };
}

/**
 * The swaps that best explain a change in one token balance: those known to have landed, and some of those that no
 * node remembers. Combinations are compared, because one swap alone could be mistaken for another, or cancel it out.
 */
export function likeliestLanded(known: PendingOrder[], forgotten: PendingOrder[], change: bigint): PendingOrder[] {
  const groups = [...forgotten.slice(0, MOST_COMBINED).map((swap) => [swap]), forgotten.slice(MOST_COMBINED)];
  const choices = groups.reduce((sets, group) => [...sets, ...sets.map((set) => [...set, ...group])], [known]);
  const [best] = choices
    .flatMap((swaps) => guessOf(swaps, change) ?? [])
    .sort((a, b) => Number(a.unexplained - b.unexplained) || Number(a.offQuote - b.offQuote));
  return best?.swaps ?? known;
}
