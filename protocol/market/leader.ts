import type { Link } from "./coin";

/** Of a post's coins, given with the best evidence first: the largest among those with that evidence. */
export function leaderOf<Linked extends { link?: Link }>(
  linked: readonly Linked[],
  marketCapOf: (coin: Linked) => number | null,
): Linked | undefined {
  const best = linked.filter(({ link }) => link === linked[0]?.link);
  return best.sort((a, b) => (marketCapOf(b) ?? 0) - (marketCapOf(a) ?? 0))[0];
}
