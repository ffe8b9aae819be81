import { closeSearch, toggleTokensOf } from "../../panes/tokens/search";
import { coinSearch$, NEW_COINS } from "../../state/coins";
import { feed } from "../../state/feed";
import { focusedPane$ } from "../../state/layout";
import type { Command } from "../command";
import { openPalette } from "../palette/Palette";

export const tokenCommands: Command[] = [
  {
    id: "tokens.searchPost",
    title: "Search the post's tokens",
    group: "Tokens",
    keys: ["enter"],
    hint: "tokens",
    detail: () => feed.current()?.text,
    when: () => focusedPane$.get() === "feed" && feed.cursor$.get() !== null,
    run() {
      const post = feed.current();
      if (post) toggleTokensOf(post);
    },
  },
  {
    id: "tokens.find",
    title: "Find a token by name, symbol or address",
    group: "Tokens",
    keys: ["/"],
    hint: "find",
    run: () => openPalette({ coinsOnly: true }),
  },
  {
    id: "tokens.showNew",
    title: "Show new launches",
    group: "Tokens",
    when: () => coinSearch$.get().query !== NEW_COINS,
    run: closeSearch,
  },
];
