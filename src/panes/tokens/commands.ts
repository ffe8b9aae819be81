import type { Coin } from "../../../protocol/market/coin";
import { coinSortSchema } from "../../../protocol/market/coin-query";
import { type Command, rowCommands } from "../../commands/command";
import { runCommand } from "../../commands/registry";
import { coins } from "../../state/coins";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import { launchpadPage } from "../../services/token-page";
import { copyText } from "../../ui/controls/use-copy";
import { closeSearch, currentOrder, currentTab, showTab, sortBy, SORTS, type Tab, TABS } from "./search";
import { showDetails } from "./show-details";
import { toggleWatch } from "./watchlist";

const sortable = (): boolean => currentOrder() !== null;
const sorts = coinSortSchema.options;

const shared = { group: "Tokens", pane: "tokens" };
const command = (fields: Omit<Command, "group">): Command => ({ ...shared, ...fields });
const onCoin = rowCommands<Coin>({ ...shared, current: () => coins.current(), nameOf: ({ symbol }) => plain(symbol) });

async function copyMint({ mint }: Coin): Promise<void> {
  if (await copyText(mint)) toast.success("Address copied", { description: mint, duration: 1_500 });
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
  onCoin({ id: "tokens.copy", title: "Copy the coin's address", keys: ["y"], run: copyMint }),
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
      run: () => showTab(tab),
    }),
  ),
  command({
    id: "tokens.nextSort",
    title: "Sort the coins by the next figure",
    keys: ["o"],
    when: sortable,
    run: () => sortBy(sorts[(sorts.indexOf(currentOrder()?.sort ?? "age") + 1) % sorts.length] ?? "age"),
  }),
  ...sorts.map((sort) =>
    command({
      id: `tokens.sort.${sort}`,
      title: `Sort the coins by ${SORTS[sort].toLowerCase()}`,
      when: sortable,
      run: () => sortBy(sort),
    }),
  ),
  command({
    id: "tokens.reverse",
    title: "Reverse the coins' order",
    keys: ["r"],
    when: sortable,
    run: () => sortBy(currentOrder()?.sort ?? "age", !currentOrder()?.reversed),
  }),
  command({
    id: "tokens.filters",
    title: "Edit the token filters",
    keys: ["e"],
    keysOnly: true,
    run: () => runCommand("settings.edit.tokenFilters"),
  }),
];
