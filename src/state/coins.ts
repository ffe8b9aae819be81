import { batch } from "@legendapp/state";
import type { Coin } from "../../protocol/market/coin";
import type { CoinQuery, ListQuery } from "../../protocol/market/coin-query";
import { queryKey } from "../../protocol/market/query-terms";
import { leaderOf } from "../../protocol/market/leader";
import type { MissingCoin } from "../../protocol/market/market-messages";
import type { Post } from "../../protocol/posts/post";
import { countFilters, passesTokenFilters } from "../../protocol/market/token-filters";
import { settings$, settingsOrDefaults } from "./account";
import { type CoinOrder, sortCoins } from "./coin-order";
import { CursorList } from "../ui/lists/cursor-list";
import { value } from "../ui/value";
import { focusPane } from "./layout/focus";

export interface CoinSearch {
  query: CoinQuery;
  /** The post whose coins these are. */
  post?: Post;
  /** The coin that the post's card showed when its list was asked for. */
  leader?: Pick<Coin, "mint" | "symbol">;
}

export const coins = new CursorList<Coin>((coin) => coin.mint);
export const coinSearch$ = value<CoinSearch>({ query: { list: "new" } });
/** Whether the search's post has been deleted since. */
export const postDeleted$ = value(false);
/** What is in the search box. */
export const typed$ = value("");
export const coinsLoading$ = value(true);
export const coinsError$ = value<string | null>(null);
/** How many of a post's coins the token filters hide. */
export const coinsHidden$ = value(0);
/** How many more the user has hidden. The server has left those out. */
export const hiddenByUser$ = value(0);
/** Why the search's `leader` is not in the list. */
export const missingLeader$ = value<"hidden" | "gone" | null>(null);
/** The order chosen for coins that the server does not rank: a post's, a search's and the watchlist. */
export const chosenOrder$ = value<CoinOrder | null>(null);
/** The watched coins that the server has not read yet, or cannot find. */
export const missingCoins$ = value<readonly MissingCoin[]>([]);
/** Mints, the latest first. Null until it has loaded. */
export const watchlist$ = value<readonly string[] | null>(null);

/** As the server sent them. */
let received: Coin[] = [];
let cursorAwaitsFirstCoin = false;
let leaderIsShownAnyway = false;

export function withFilters(query: ListQuery): ListQuery {
  const filters = settingsOrDefaults().tokenFilters;
  return countFilters(filters) > 0 ? { ...query, filters } : query;
}

/** What the server is asked for: a live list goes with the user's filters, and the watchlist with its mints. */
export function currentQuery(): CoinQuery {
  const { query } = coinSearch$.get();
  if ("mints" in query) return { mints: [...(watchlist$.get() ?? [])] };
  return "list" in query ? withFilters(query) : query;
}

/** With `selectFirst`, the cursor goes to the first coin, or a post's leader, as soon as there is one. */
export function beginSearch(search: CoinSearch, selectFirst = false): void {
  received = [];
  cursorAwaitsFirstCoin = selectFirst;
  leaderIsShownAnyway = false;
  batch(() => {
    coins.clear();
    coinsLoading$.set(true);
    coinsError$.set(null);
    coinsHidden$.set(0);
    hiddenByUser$.set(0);
    missingCoins$.set([]);
    missingLeader$.set(null);
    chosenOrder$.set(null);
    postDeleted$.set(false);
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

function placeCursor(shown: Coin[]): void {
  const { query, leader } = coinSearch$.peek();
  // The leader or nothing: the next key may be a buy, meant for the coin that the card showed.
  const coin = leader ?? ("postId" in query ? leaderOf(shown, ({ marketCap }) => marketCap) : shown[0]);
  if (!coin) return;
  cursorAwaitsFirstCoin = false;
  coins.select(coin.mint);
}

/** A coin that was asked for by name or address, or is watched, is shown whatever the filters say. */
function show(): void {
  const filters = settingsOrDefaults().tokenFilters;
  const now = Date.now();
  const { query, leader } = coinSearch$.peek();
  const isLeader = ({ mint }: Coin): boolean => mint === leader?.mint;
  const passes = (coin: Coin): boolean => !("postId" in query) || passesTokenFilters(coin, filters, now);
  const shown = received.filter((coin) => passes(coin) || (leaderIsShownAnyway && isLeader(coin)));
  const order = chosenOrder$.peek();
  coins.replace(order ? sortCoins(shown, order) : shown);
  coinsHidden$.set(received.length - shown.length);
  if (received.length === 0) return;
  missingLeader$.set(!leader || shown.some(isLeader) ? null : received.some(isLeader) ? "hidden" : "gone");
  if (cursorAwaitsFirstCoin) placeCursor(shown);
}

export function showHiddenLeader(): void {
  leaderIsShownAnyway = cursorAwaitsFirstCoin = true;
  coins.release();
  show();
}

/** The cursor stays on its coin. */
export function chooseOrder(order: CoinOrder | null): void {
  chosenOrder$.set(order);
  show();
  coins.release();
}

export function receiveCoins(query: CoinQuery, list: Coin[], missing: MissingCoin[] = [], hidden = 0): void {
  if (queryKey(query) !== queryKey(currentQuery())) return;
  received = list;
  hiddenByUser$.set(hidden);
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
