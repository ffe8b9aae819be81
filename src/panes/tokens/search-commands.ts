import { missingCoins$ } from "../../state/coins";
import { counted, plain } from "../../ui/display/format";
import { toggleTokensOf } from "./posts/post-search";
import type { Tab } from "./search";
import { chooseTab } from "./side-by-side";
import { feed } from "../../state/feed";
import { focusPane } from "../../state/layout/focus";
import { type Command, rowCommands } from "../../commands/command";
import { openPalette } from "../../commands/palette/Palette";
import { unwatch } from "./watchlist/watchlist";

const LIST_TITLES: Record<Tab, string> = {
  new: "Show new launches",
  graduating: "Show graduating coins",
  graduated: "Show graduated coins",
  watchlist: "Show the watchlist",
};

const onPost = rowCommands({
  group: "Tokens",
  pane: "feed",
  current: () => feed.current(),
  nameOf: ({ text }) => plain(text),
});

const goneMints = (): string[] => missingCoins$.get().flatMap(({ mint, reason }) => (reason === null ? [] : mint));

export const tokenCommands: Command[] = [
  onPost({
    id: "tokens.searchPost",
    title: "Search the post's tokens",
    keys: ["enter"],
    hint: "tokens",
    run: toggleTokensOf,
  }),
  {
    id: "tokens.find",
    title: "Find a token by name, symbol or address",
    group: "Tokens",
    keys: ["/"],
    hint: "find",
    run: () => openPalette({ coinsOnly: true }),
  },
  {
    id: "tokens.unwatchGone",
    title: "Remove the coins that are gone from the watchlist",
    group: "Tokens",
    detail: () => counted(goneMints().length, "coin"),
    when: () => goneMints().length > 0,
    run: () => void unwatch(goneMints()),
  },
  ...(Object.keys(LIST_TITLES) as Tab[]).map((tab): Command => ({
    id: `tokens.show.${tab}`,
    title: LIST_TITLES[tab],
    group: "Tokens",
    run() {
      chooseTab(tab);
      focusPane("tokens");
    },
  })),
];
