import type { Coin } from "../../../protocol/market/coin";
import { coinSortSchema } from "../../../protocol/market/coin-query";
import type { Command } from "../../commands/command";
import { runCommand } from "../../commands/registry";
import { coins } from "../../state/coins";
import { plain } from "../../ui/display/format";
import { focusedPane$ } from "../../ui/focus";
import { toast } from "../../ui/toasts/toast";
import { launchpadPage } from "../../services/token-page";
import { copyText } from "../../ui/controls/use-copy";
import { closeSearch, currentOrder, currentTab, showTab, sortBy, SORTS, type Tab, TABS } from "./search";
import { showDetails } from "./show-details";
import { toggleWatch } from "./watchlist";

const here = (): boolean => focusedPane$.get() === "tokens";
const sortable = (): boolean => here() && currentOrder() !== null;
const sorts = coinSortSchema.options;

const command = (fields: Omit<Command, "group">): Command => ({ group: "Tokens", when: here, ...fields });

function onCoin(fields: Pick<Command, "id" | "title" | "keys" | "hint">, act: (coin: Coin) => unknown): Command {
  return command({
    ...fields,
    when: () => here() && coins.cursor$.get() !== null,
    detail: () => plain(coins.current()?.symbol ?? ""),
    run() {
      const coin = coins.current();
      if (coin) act(coin);
    },
  });
}

export const tokensPaneCommands: Command[] = [
  onCoin(
    { id: "tokens.details", title: "Show the coin's warnings, figures and wallets", keys: ["i"], hint: "details" },
    showDetails,
  ),
  onCoin({ id: "tokens.watch", title: "Watch the coin, or stop watching it", keys: ["m"], hint: "watch" }, toggleWatch),
  onCoin({ id: "tokens.copy", title: "Copy the coin's address", keys: ["y"] }, async ({ mint }) => {
    if (await copyText(mint)) toast.success("Address copied", { description: mint, duration: 1_500 });
  }),
  onCoin({ id: "tokens.openPage", title: "Open the coin's page on its launchpad", keys: ["p"] }, (coin) =>
    window.open(launchpadPage(coin.launchpad, coin.mint), "_blank", "noopener,noreferrer"),
  ),
  command({
    id: "tokens.search",
    title: "Search the coins by name, symbol or address",
    keys: ["f"],
    run() {
      const input = document.querySelector<HTMLInputElement>("[data-coin-search]");
      input?.focus();
      input?.select();
    },
  }),
  command({
    id: "tokens.closeSearch",
    title: "Close the search",
    keys: ["x"],
    hint: "close",
    when: () => here() && currentTab() === null,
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
