import { addressesIn } from "../../../protocol/solana/address";
import type { CoinEntry, Launchpad } from "../../../protocol/market/coin";
import { fold } from "./words";

export type NamedCoin = Omit<CoinEntry, "launchpad"> & { launchpad: Launchpad | null };

/** A coin with its names folded beforehand, so that a keystroke only compares strings. */
export interface Findable {
  coin: NamedCoin;
  ticker: string;
  name: string;
}

const foldTicker = (ticker: string): string => fold(ticker).replace(/^\$/, "");

export const findable = (coin: NamedCoin): Findable => ({
  coin,
  ticker: foldTicker(coin.symbol),
  name: fold(coin.name),
});

const LINK = /^\W?(https?:\/\/\S|[\w.-]+\.[a-z]{2,}\/)/i;
/** Stops short of the length of a private key, which must never be sent anywhere as a search. */
const NEARLY_AN_ADDRESS = /^\w{30,46}$/;

/** Whether only the server can say what this is. */
export const isPasted = (text: string): boolean =>
  LINK.test(text) || NEARLY_AN_ADDRESS.test(text) || addressesIn(text).length > 0;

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
