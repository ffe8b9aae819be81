import type { Coin } from "../../../protocol/market/coin";
import { type Command, rowCommands } from "../../commands/command";
import { explain } from "../../commands/dispatch";
import { runCommand } from "../../commands/registry";
import { writeRule } from "../../commands/rule-line/write-rule";
import { chooseOrder, chosenOrder$, coins, missingLeader$, showHiddenLeader } from "../../state/coins";
import { smallScreen$ } from "../../state/screen";
import { plain } from "../../ui/display/format";
import { launchpadPage } from "../../services/token-page";
import { copyAddress } from "../../ui/controls/use-copy";
import { coinRows } from "./row-style";
import {
  closeSearch,
  currentList,
  currentOrder,
  currentTab,
  SORT_NAMES,
  sortBy,
  SORTS,
  type Tab,
  TABS,
} from "./search";
import { showDetails } from "./details/show-details";
import { chooseTab } from "./side-by-side";
import { toggleWatch } from "./watchlist/watchlist";

const shared = { group: "Tokens", pane: "tokens" };
const command = (fields: Omit<Command, "group">): Command => ({ ...shared, ...fields });
const onCoin = rowCommands<Coin>({ ...shared, current: () => coins.current(), nameOf: ({ symbol }) => plain(symbol) });

/** After the last figure, a list that has an order of its own goes back to that. */
function sortByNext(): void {
  const order = currentOrder();
  const next = SORT_NAMES[order ? SORT_NAMES.indexOf(order.sort) + 1 : 0];
  if (next || currentList()) sortBy(next ?? "age");
  else chooseOrder(null);
}

export const tokensPaneCommands: Command[] = [
  onCoin({
    id: "tokens.details",
    title: "Show the coin's warnings, figures and wallets",
    keys: ["i"],
    hint: "details",
    run: showDetails,
  }),
  onCoin({
    id: "tokens.watch",
    title: "Watch the coin, or stop watching it",
    keys: ["m"],
    hint: "watch",
    run: toggleWatch,
  }),
  onCoin({
    id: "tokens.writeRule",
    title: "Write a rule for the developer's next launch",
    keys: ["a"],
    run: ({ developer }) =>
      developer ? writeRule(`dev ${developer}`) : explain("This coin's developer is not known."),
  }),
  onCoin({ id: "tokens.copy", title: "Copy the coin's address", keys: ["y"], run: ({ mint }) => copyAddress(mint) }),
  onCoin({
    id: "tokens.openPage",
    title: "Open the coin's page on its launchpad",
    keys: ["p"],
    run: (coin) => window.open(launchpadPage(coin.launchpad, coin.mint), "_blank", "noopener,noreferrer"),
  }),
  command({
    id: "tokens.search",
    title: "Search the coins by name, symbol or address",
    keys: ["f"],
    leadsTo: () => document.querySelector<HTMLElement>("[data-coin-search]"),
  }),
  command({
    id: "tokens.closeSearch",
    title: "Close the search",
    keys: ["x"],
    hint: "close",
    when: () => currentTab() === null,
    run: closeSearch,
  }),
  ...(Object.keys(TABS) as Tab[]).map((tab, at) =>
    command({
      id: `tokens.tab.${tab}`,
      title: `List: ${TABS[tab]}`,
      keys: [String(at + 1)],
      keysOnly: true,
      run: () => chooseTab(tab),
    }),
  ),
  command({
    id: "tokens.nextSort",
    title: "Sort the coins by the next figure",
    keys: ["o"],
    run: sortByNext,
  }),
  ...SORT_NAMES.map((sort) =>
    command({
      id: `tokens.sort.${sort}`,
      title: `Sort the coins by ${SORTS[sort].toLowerCase()}`,
      run: () => sortBy(sort),
    }),
  ),
  command({
    id: "tokens.unsort",
    title: "Put the coins back in their first order",
    when: () => chosenOrder$.get() !== null,
    run: () => chooseOrder(null),
  }),
  command({
    id: "tokens.reverse",
    title: "Reverse the coins' order",
    keys: ["r"],
    when: () => currentOrder() !== null,
    run: () => sortBy(currentOrder()?.sort ?? "age", !currentOrder()?.reversed),
  }),
  command({
    id: "tokens.showLeader",
    title: "Show the post's leader, which the filters hide",
    keys: ["enter"],
    when: () => missingLeader$.get() === "hidden",
    run: showHiddenLeader,
  }),
  command({
    id: "tokens.rowStyle",
    title: "Show the coins as a table or as cards",
    keys: ["c"],
    when: () => !smallScreen$.get(),
    run: () => coinRows.toggle(),
  }),
  command({
    id: "tokens.filters",
    title: "Edit the token filters",
    keys: ["e"],
    keysOnly: true,
    run: () => runCommand("settings.edit.tokenFilters"),
  }),
];
