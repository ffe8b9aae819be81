import type { Coin } from "../../protocol/coin";
import type { Post } from "../../protocol/post";
import { type CoinQuery, queryKey } from "../../protocol/coin-query";
import { CursorList } from "./cursor-list";
import { value } from "./value";

export const NEW_COINS: CoinQuery = { list: "new" };

export interface CoinSearch {
  query: CoinQuery;
  /** The post whose coins these are. */
  post?: Post;
}

export const coins = new CursorList<Coin>((coin) => coin.mint);
export const coinSearch$ = value<CoinSearch>({ query: NEW_COINS });
export const coinsLoading$ = value(true);

let cursorAwaitsFirstCoin = false;

export function beginSearch(search: CoinSearch): void {
  coins.clear();
  coinsLoading$.set(true);
  cursorAwaitsFirstCoin = search.query !== NEW_COINS;
  coinSearch$.set(search);
}

export function receiveCoins(query: CoinQuery, list: Coin[]): void {
  if (queryKey(query) !== queryKey(coinSearch$.peek().query)) return;
  coins.replace(list);
  coinsLoading$.set(false);
  if (!cursorAwaitsFirstCoin || list.length === 0) return;
  cursorAwaitsFirstCoin = false;
  coins.move(1);
}
