import type { CoinQuery, CoinSort, ListName, ListQuery } from "../../../protocol/market/coin-query";
import { defaultSortOf } from "../../../protocol/market/query-terms";
import { messageOf } from "../../../protocol/base/errors";
import type { CoinOrder } from "../../state/coin-order";
import { beginSearch, chooseOrder, chosenOrder$, coinSearch$, failSearch, typed$ } from "../../state/coins";
import { overlay$ } from "../../ui/dialogs/overlay";
import { focusedPane$ } from "../../ui/focus";

export const TABS = { new: "New", graduating: "Graduating", graduated: "Graduated", watchlist: "Watchlist" };
export type Tab = keyof typeof TABS;

export const SORTS: Record<CoinSort, string> = {
  age: "Age",
  marketCap: "Market cap",
  volume: "Volume",
  holders: "Holders",
  progress: "Curve",
};

export const SORT_NAMES = Object.keys(SORTS) as CoinSort[];

/** No address is shorter, so a shorter text need not wait for the code that reads one. */
const SHORTEST_PASTED = 32;

/** The list to go back to when a search is closed. */
let browsed: CoinQuery = { list: "new" };

export function currentTab(): Tab | null {
  const { query } = coinSearch$.get();
  return "list" in query ? query.list : "mints" in query ? "watchlist" : null;
}

export function currentList(): ListName | null {
  const { query } = coinSearch$.get();
  return "list" in query ? query.list : null;
}

export function orderOf({ list, sort = defaultSortOf(list), reversed = false }: ListQuery): CoinOrder {
  return { sort, reversed };
}

/** Null while a post's coins, a search or the watchlist are in their own order. */
export function currentOrder(): CoinOrder | null {
  const { query } = coinSearch$.get();
  return "list" in query ? orderOf(query) : chosenOrder$.get();
}

export function browse(query: CoinQuery): void {
  browsed = query;
  typed$.set("");
  beginSearch({ query });
}

export const showTab = (tab: Tab): void => browse(tab === "watchlist" ? { mints: [] } : { list: tab });
export const closeSearch = (): void => browse(browsed);

export function sortBy(sort: CoinSort, reversed = false): void {
  const list = currentList();
  if (list) browse({ list, sort, reversed });
  else chooseOrder({ sort, reversed });
}

/** A second click on a column's heading reverses the order. */
export function sortByHeading(sort: CoinSort): void {
  const order = currentOrder();
  sortBy(sort, order?.sort === sort && !order.reversed);
}

/**
 * Takes a name, a symbol, an address or a link. A wallet or a post is in another pane, so it is opened only if the text
 * is `complete`: the rest of a link that is still being typed would be run as commands there.
 */
export async function searchFor(typed: string, complete: boolean): Promise<void> {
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
    const { goTo, lookUp } = await import("../../commands/paste/go-to");
    const found = await lookUp(text);
    if (coinSearch$.peek() !== search) return;
    if (found.kind === "coin") return beginSearch({ query: { mint: found.coin.mint } }, true);
    const movedOn = typed$.peek() !== typed || focusedPane$.peek() !== "tokens" || overlay$.peek() !== null;
    if (!complete || movedOn) return failSearch(`That is a ${found.kind}. Press Enter in the search box to go to it.`);
    closeSearch();
    goTo(found);
  } catch (error) {
    if (coinSearch$.peek() === search) failSearch(messageOf(error));
  }
}
