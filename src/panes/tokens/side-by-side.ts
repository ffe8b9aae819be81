import { batch } from "@legendapp/state";
import type { Coin } from "../../../protocol/market/coin";
import type { CoinQuery, ListName, ListQuery } from "../../../protocol/market/coin-query";
import { queryKey } from "../../../protocol/market/query-terms";
import { coins, coinSearch$, currentQuery, receiveCoins, withFilters } from "../../state/coins";
import type { Side } from "../../state/layout/tree";
import { CursorList } from "../../ui/lists/cursor-list";
import { type Value, value } from "../../ui/value";
import { coinRows } from "./row-style";
import { browse, currentList, showTab, type Tab } from "./search";

export const LIST_NAMES: readonly ListName[] = ["new", "graduating", "graduated"];

/** Whether the pane is wide enough for the three lists. */
export const hasRoom$ = value(false);

export const isSideBySide = (): boolean => hasRoom$.get() && currentList() !== null && !coinRows.showsCards();

/** What a list shows while the cursor is in another. Only `coins` ever has a cursor, so only its row can be traded. */
interface SideList {
  list: CursorList<Coin>;
  loaded$: Value<boolean>;
  /** With the order that it had when the cursor left it. */
  query: ListQuery;
  /** The mints of its rows on screen, wherever the cursor is. */
  inView$: Value<readonly string[]>;
}

function sideList(name: ListName): SideList {
  const list = new CursorList<Coin>((coin) => coin.mint);
  // A click on a row brings the one cursor there.
  list.cursor$.onChange((mint) => {
    if (mint === null) return;
    list.cursor$.set(null);
    goToList(name, mint);
  });
  return { list, loaded$: value(false), query: { list: name }, inView$: value<readonly string[]>([]) };
}

export const sideLists = { new: sideList("new"), graduating: sideList("graduating"), graduated: sideList("graduated") };

export function queryOf(name: ListName): ListQuery {
  const { query } = coinSearch$.get();
  return "list" in query && query.list === name ? query : sideLists[name].query;
}

export function receiveSideList(query: CoinQuery, data: Coin[]): void {
  if (!("list" in query) || queryKey(query) !== queryKey(withFilters(queryOf(query.list)))) return;
  sideLists[query.list].list.replace(data);
  sideLists[query.list].loaded$.set(true);
}

export function clearSideLists(): void {
  for (const { list, loaded$ } of Object.values(sideLists)) {
    list.clear();
    loaded$.set(false);
  }
}

/** The coin of that list which stands level with the cursor on screen, or else its nearest. */
function levelWithCursor(from: ListName, to: ListName): string | undefined {
  const row = sideLists[from].inView$.peek().indexOf(coins.cursor$.peek() ?? "");
  const inView = sideLists[to].inView$.peek();
  return inView[Math.max(0, row)] ?? inView.at(-1);
}

/** Moves the cursor to another of the lists side by side. No row moves. */
export function goToList(name: ListName, mint?: string): void {
  const from = currentList();
  if (from === null || (from === name && coins.cursor$.peek() !== null)) return;
  const target = mint ?? levelWithCursor(from, name) ?? "";
  if (from === name) return coins.select(target);
  const { list, loaded$, query } = sideLists[name];
  sideLists[from].query = queryOf(from);
  batch(() => {
    browse(query);
    if (!loaded$.peek()) return;
    // First the rows as they are shown, which the cursor then holds. Coins that were waiting go on waiting.
    const shown = list.ids$.peek().flatMap((id) => list.item$(id).peek() ?? []);
    receiveCoins(currentQuery(), shown);
    coins.select(target);
    receiveCoins(currentQuery(), list.all());
  });
}

export function chooseTab(tab: Tab): void {
  if (tab !== "watchlist" && isSideBySide()) goToList(tab);
  else showTab(tab);
}

export function stepToList(side: Side): (() => void) | undefined {
  const current = currentList();
  if (current === null || !isSideBySide() || side === "up" || side === "down") return undefined;
  const next = LIST_NAMES[LIST_NAMES.indexOf(current) + (side === "left" ? -1 : 1)];
  return next && (() => goToList(next));
}

/** The top rows of every list keep their figures, wherever the cursor is. */
const FIRST_ROWS = 10;

/** The server follows only so many coins' trades. These are the ones on screen, the most wanted first. */
export function mintsOnScreen(): string[] {
  const inView = LIST_NAMES.map((name) => sideLists[name].inView$.get());
  const withCursor = sideLists[currentList() ?? "new"].inView$.get();
  const tops = inView.flatMap((mints) => mints.slice(0, FIRST_ROWS));
  return [...new Set([coins.cursor$.get() ?? [], tops, withCursor, ...inView].flat())];
}
