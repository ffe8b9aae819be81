import { plain } from "../../ui/display/format";
import { toggleTokensOf } from "./post-search";
import { showTab, type Tab } from "./search";
import { feed } from "../../state/feed";
import { focusPane } from "../../state/layout/focus";
import { type Command, rowCommands } from "../../commands/command";
import { openPalette } from "../../commands/palette/Palette";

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
  ...(Object.keys(LIST_TITLES) as Tab[]).map((tab): Command => ({
    id: `tokens.show.${tab}`,
    title: LIST_TITLES[tab],
    group: "Tokens",
    run() {
      showTab(tab);
      focusPane("tokens");
    },
  })),
];
