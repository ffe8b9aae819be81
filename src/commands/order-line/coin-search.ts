import type { CoinEntry, Launchpad } from "../../../protocol/market/coin";
import { fold, foldTicker } from "../../../protocol/text/fold";

export type NamedCoin = Omit<CoinEntry, "launchpad"> & { launchpad: Launchpad | null };

/** A coin with its names folded beforehand, so that a keystroke only compares strings. */
export interface Findable {
  coin: NamedCoin;
  ticker: string;
  name: string;
}

export const findable = (coin: NamedCoin): Findable => ({
  coin,
  ticker: foldTicker(coin.symbol),
  name: fold(coin.name),
});

export function withTicker(coins: readonly Findable[], typed: string): NamedCoin[] {
  const wanted = foldTicker(typed);
  return coins.filter(({ ticker }) => ticker === wanted && wanted !== "").map(({ coin }) => coin);
}

/** Closest first. Equally close coins keep the order that they came in. */
export function searchCoins(coins: readonly Findable[], typed: string, most: number): NamedCoin[] {
  const wanted = foldTicker(typed);
  const ranks: NamedCoin[][] = [[], [], [], [], []];
  const rankOf = ({ coin, ticker, name }: Findable): number => {
    if (ticker === wanted) return 0;
    if (ticker.startsWith(wanted)) return 1;
    if (name.startsWith(wanted)) return 2;
    if (ticker.includes(wanted) || name.includes(wanted)) return 3;
    return typed.length >= 4 && (coin.mint.startsWith(typed) || coin.mint.endsWith(typed)) ? 4 : -1;
  };
  for (const each of coins) {
    const rank = rankOf(each);
    if (rank >= 0) ranks[rank]?.push(each.coin);
  }
  return ranks.flatMap((found) => found.slice(0, most)).slice(0, most);
}
