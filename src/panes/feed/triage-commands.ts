import type { Post } from "../../../protocol/posts/post";
import { authorOf, canBeListed, changeOfTier, type Tier, tierOf, TIERS } from "../../../protocol/posts/tiers";
import type { Command } from "../../commands/command";
import { explain } from "../../commands/dispatch";
import { saveAndReport } from "../../services/account/settings";
import { settings$, settingsOrDefaults } from "../../state/account";
import { feed, feedView$, goToPost, newestPost$, newestTopTierPost$, setFeedView } from "../../state/feed";
import { focusPane } from "../../state/layout/focus";
import { plain } from "../../ui/display/format";
import type { Value } from "../../ui/value";
import { onPost } from "./on-post";

export const SEARCH_ID = "feed-search";

function setTier({ user }: Post, tier: Tier | null): void {
  const feedTriage = changeOfTier(settingsOrDefaults().feedTriage, authorOf(user), tier);
  saveAndReport({ feedTriage }, `@${plain(user.screen_name)} is in ${tier ? `tier ${tier}` : "no tier"}.`);
}

const canHaveTier = ({ user }: Post): boolean => settings$.get() !== null && canBeListed(authorOf(user));

/** With no such post the cursor is cleared, so that a buy key typed straight after finds no other coin under it. */
function goTo(post$: Value<Post | undefined>, whyNone: string): Pick<Command, "group" | "detail" | "run"> {
  return {
    group: "Feed",
    detail: () => post$.get() && plain(`@${post$.get()?.user.screen_name}`),
    run() {
      const post = post$.peek();
      if (post) goToPost(post);
      else {
        feed.cursor$.set(null);
        explain(whyNone);
      }
      focusPane("feed");
    },
  };
}

export const triageCommands: Command[] = [
  {
    ...goTo(newestPost$, "The feed has no post."),
    id: "feed.newest",
    title: "Go to the newest post",
    keys: ["shift+n"],
  },
  {
    ...goTo(newestTopTierPost$, "The feed has no post by an author in tier 1."),
    id: "feed.newestTopTier",
    title: "Go to the newest post of a tier 1 author",
    keys: ["shift+t"],
  },
  ...TIERS.map((tier) =>
    onPost({
      id: `feed.tier.${tier}`,
      title: `Put the post's author in tier ${tier}`,
      keys: [String(tier)],
      fits: canHaveTier,
      run: (post) => setTier(post, tier),
    }),
  ),
  onPost({
    id: "feed.tier.none",
    title: "Take the post's author out of the tiers",
    keys: ["0"],
    fits: ({ user }) => tierOf(user, settingsOrDefaults()) !== undefined,
    run: (post) => setTier(post, null),
  }),
  {
    id: "feed.search",
    title: "Search the posts",
    group: "Feed",
    pane: "feed",
    keys: ["shift+f"],
    run: () => setFeedView({ search: feedView$.peek().search ?? "" }),
    leadsTo: () => document.getElementById(SEARCH_ID),
  },
  {
    id: "feed.showHidden",
    title: "Show the posts that the filters hid, or go back",
    group: "Feed",
    pane: "feed",
    keys: ["shift+h"],
    run: () => setFeedView({ showsHidden: !feedView$.peek().showsHidden }),
  },
  {
    id: "feed.showAll",
    title: "Close the search or the hidden posts",
    group: "Feed",
    pane: "feed",
    keys: ["x"],
    hint: "close",
    when: () => feedView$.get().showsHidden || feedView$.get().search !== null,
    run: () => setFeedView({ search: null, showsHidden: false }),
  },
];
