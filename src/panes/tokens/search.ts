import type { Coin } from "../../../protocol/market/coin";
import { type CoinQuery, type CoinSort, defaultSortOf, type ListName } from "../../../protocol/market/coin-query";
import { messageOf } from "../../../protocol/base/errors";
import { api } from "../../services/api";
import { beginSearch, coinSearch$, failSearch, typed$ } from "../../state/coins";

export const TABS = { new: "New", graduating: "Graduating", graduated: "Graduated", watchlist: "Watchlist" };
export type Tab = keyof typeof TABS;

export const SORTS: Record<CoinSort, string> = {
  age: "Age",
  marketCap: "Market cap",
  volume: "Volume",
  holders: "Holders",
  progress: "Curve",
};

/** No address is shorter, so a shorter text need not wait for the code that reads one. */
const SHORTEST_PASTED = 32;

/** The list to go back to when a search is closed. */
let browsed: CoinQuery = { list: "new" };

export function currentTab(): Tab | null {
  const { query } = coinSearch$.get();
  return "list" in query ? query.list : "mints" in query ? "watchlist" : null;
}

export function currentOrder(): { list: ListName; sort: CoinSort; reversed: boolean } | null {
  const { query } = coinSearch$.get();
  if (!("list" in query)) return null;
  return { list: query.list, sort: query.sort ?? defaultSortOf(query.list), reversed: query.reversed ?? false };
}

function browse(query: CoinQuery): void {
  browsed = query;
  typed$.set("");
  beginSearch({ query });
}

export const showTab = (tab: Tab): void => browse(tab === "watchlist" ? { mints: [] } : { list: tab });
export const closeSearch = (): void => browse(browsed);

export function sortBy(sort: CoinSort, reversed = false): void {
  browse({ list: currentOrder()?.list ?? "new", sort, reversed });
}

/** Takes a name, a symbol, an address or a link. */
export async function searchFor(typed: string): Promise<void> {
  const text = typed.trim();
  if (text === "") return closeSearch();
  const byName = { query: { text: text.slice(0, 100) } };
  if (text.length < SHORTEST_PASTED) return beginSearch(byName);
  const search = { query: { text: "" } };
  beginSearch(search);
  try {
    const { isPasted, mayHoldKey, mistakeIn } = await import("../../../protocol/text/pasted");
    if (coinSearch$.peek() !== search) return;
    if (!isPasted(text)) return mayHoldKey(text) ? failSearch(mistakeIn(text) ?? "") : beginSearch(byName);
    const { mint } = await api<Coin>(`/coins/resolve?q=${encodeURIComponent(text)}`, { failure: "The search failed." });
    if (coinSearch$.peek() === search) beginSearch({ query: { mint } }, true);
  } catch (error) {
    if (coinSearch$.peek() === search) failSearch(messageOf(error));
  }
}
