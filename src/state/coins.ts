import { batch } from "@legendapp/state";
import type { Coin } from "../../protocol/market/coin";
import { type CoinQuery, queryKey } from "../../protocol/market/coin-query";
import type { MissingCoin } from "../../protocol/market/market-messages";
import type { Post } from "../../protocol/posts/post";
import { countFilters, passesTokenFilters } from "../../protocol/market/token-filters";
import { settings$, settingsOrDefaults } from "./account";
import { CursorList } from "../ui/lists/cursor-list";
import { value } from "../ui/value";
import { focusPane } from "./layout/focus";

export interface CoinSearch {
  query: CoinQuery;
  /** The post whose coins these are. */
  post?: Post;
}

export const coins = new CursorList<Coin>((coin) => coin.mint);
export const coinSearch$ = value<CoinSearch>({ query: { list: "new" } });
/** What is in the search box. */
export const typed$ = value("");
export const coinsLoading$ = value(true);
export const coinsError$ = value<string | null>(null);
/** How many of a post's coins the token filters hide. */
export const coinsHidden$ = value(0);
/** The watched coins that the server has not read yet, or cannot find. */
export const missingCoins$ = value<readonly MissingCoin[]>([]);
/** Mints, the latest first. Null until it has loaded. */
export const watchlist$ = value<readonly string[] | null>(null);

/** As the server sent them. */
let received: Coin[] = [];
let cursorAwaitsFirstCoin = false;

/** What the server is asked for: a live list goes with the user's filters, and the watchlist with its mints. */
export function currentQuery(): CoinQuery {
  const { query } = coinSearch$.get();
  if ("mints" in query) return { mints: [...(watchlist$.get() ?? [])] };
  if (!("list" in query)) return query;
  const filters = settingsOrDefaults().tokenFilters;
  return countFilters(filters) > 0 ? { ...query, filters } : query;
}

/** With `selectFirst`, the cursor goes to the first coin as soon as there is one. */
export function beginSearch(search: CoinSearch, selectFirst = false): void {
  received = [];
  cursorAwaitsFirstCoin = selectFirst;
  batch(() => {
    coins.clear();
    coinsLoading$.set(true);
    coinsError$.set(null);
    coinsHidden$.set(0);
    missingCoins$.set([]);
    coinSearch$.set(search);
  });
}

export function showCoin(mint: string): void {
  coins.release();
  if (coins.ids$.peek().includes(mint)) coins.select(mint);
  else {
    typed$.set("");
    beginSearch({ query: { mint } }, true);
  }
  focusPane("tokens");
}

export function selectFirstCoin(): void {
  cursorAwaitsFirstCoin = coins.ids$.peek().length === 0;
  coins.move(-Infinity);
}

/** A coin that was asked for by name or address, or is watched, is shown whatever the filters say. */
function show(): void {
  const filters = settingsOrDefaults().tokenFilters;
  const now = Date.now();
  const ofPost = "postId" in coinSearch$.peek().query;
  const shown = ofPost ? received.filter((coin) => passesTokenFilters(coin, filters, now)) : received;
  coins.replace(shown);
  coinsHidden$.set(received.length - shown.length);
  if (cursorAwaitsFirstCoin && shown.length > 0) selectFirstCoin();
}

export function receiveCoins(query: CoinQuery, list: Coin[], missing: MissingCoin[] = []): void {
  if (queryKey(query) !== queryKey(currentQuery())) return;
  received = list;
  if (missing.length + missingCoins$.peek().length > 0) missingCoins$.set(missing);
  show();
  coinsLoading$.set(false);
  if (list.length + missing.length > 0) coinsError$.set(null);
}

export function failSearch(cause: string): void {
  coinsLoading$.set(false);
  coinsError$.set(cause);
}

settings$.onChange(show);
