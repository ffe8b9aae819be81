import type { Coin } from "../../protocol/market/coin";
import type { CoinSort } from "../../protocol/market/coin-query";

/** The newest or largest first, unless it is reversed. */
export interface CoinOrder {
  sort: CoinSort;
  reversed: boolean;
}

const FIGURES: Record<CoinSort, (coin: Coin) => number | null> = {
  age: ({ created_at }) => (created_at === null ? null : Date.parse(created_at)),
  marketCap: (coin) => coin.marketCap,
  volume: (coin) => coin.volume,
  holders: (coin) => coin.holders,
  progress: (coin) => coin.bondingCurveProgress,
};

/** Coins whose figure is unknown come last, and equals keep their order. */
export function sortCoins(coins: readonly Coin[], { sort, reversed }: CoinOrder): Coin[] {
  const rankOf = (coin: Coin): number => {
    const figure = FIGURES[sort](coin);
    return figure === null ? -Number.MAX_VALUE : reversed ? -figure : figure;
  };
  return coins.toSorted((a, b) => rankOf(b) - rankOf(a));
}
