import { useValue } from "@legendapp/state/react";
import { Rss, Search } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { together } from "../../../protocol/base/clock";
import { makesSound } from "../../../protocol/posts/feed-rules";
import type { Post } from "../../../protocol/posts/post";
import { tierOf } from "../../../protocol/posts/tiers";
import { onMessage } from "../../services/socket-messages";
import { enableSoundOnGesture, playSound } from "../../services/notifications/sound";
import { settings$ } from "../../state/account";
import { connection$, serverStatus$ } from "../../state/connection";
import {
  addMissedPosts,
  addPost,
  feed,
  feedLoaded$,
  feedView$,
  filteredOut$,
  removePosts,
  updatePost,
} from "../../state/feed";
import { CursorGrid } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { counted } from "../../ui/display/format";
import { Spinner } from "../../ui/feedback/Spinner";
import { elementOf, focusedPane$ } from "../../ui/focus";
import { RowButton } from "../../ui/controls/Button";
import { pushRight } from "../../ui/styles/layout.css";
import { runCommand } from "../../commands/registry";
import type { Pane } from "../pane";
import { postTarget } from "../tokens/posts/post-coins";
import { arming$ } from "./armed-posts";
import { feedCommands } from "./commands";
import { coinCommands } from "./coin-commands";
import { postDialogs } from "./post-dialogs";
import { PostCard } from "./PostCard";
import { postArmer, ruleCommands } from "./rule-commands";
import { Toolbar } from "./Toolbar";
import { triageCommands } from "./triage-commands";

function NoPosts(): ReactNode {
  const offline = useValue(() => connection$.get() === "disconnected");
  const loaded = useValue(() => feedLoaded$.get());
  const hasSource = useValue(() => serverStatus$.get()?.posts !== "off");
  const filteredOut = useValue(() => filteredOut$.get());
  const { search, showsHidden } = useValue(() => feedView$.get());
  if (offline) return <Empty title="Not connected">Posts will appear when the server can be reached.</Empty>;
  if (!loaded) return <Spinner>Loading posts...</Spinner>;
  if (search?.trim())
    return <Empty title="No post matches">Only the posts that this tab has received are searched.</Empty>;
  if (showsHidden) return <Empty title="Nothing is hidden">Every recent post passes your filters.</Empty>;
  if (!hasSource) return <Empty title="No post source is listening">The Sources pane says what each one needs.</Empty>;
  if (filteredOut > 0)
    return (
      <Empty title={`Your filters hide ${counted(filteredOut, "post")}`}>Loosen them in Settings to see more.</Empty>
    );
  return <Empty title="Waiting for posts">New posts that pass your filters appear here.</Empty>;
}

/** Whoever is watching the newest posts would rather lose the cursor than be scrolled away from them. */
const isAtTop = (): boolean => elementOf("feed")?.querySelector("[data-pane-focus]")?.scrollTop === 0;

function Feed(): ReactNode {
  const canTrade = useValue(() => focusedPane$.get() === "feed" && postTarget() !== undefined);
  const empty = useValue(() => feed.ids$.get().length === 0);
  useEffect(() => {
    postDialogs.preload();
    postArmer();
  }, []);
  return (
    <>
      <Toolbar />
      {empty ? (
        <NoPosts />
      ) : (
        <CursorGrid
          list={feed}
          label="Posts"
          Row={PostCard}
          estimatedRowHeight={150}
          keepCursorInView={canTrade}
          letsGo={isAtTop}
        />
      )}
    </>
  );
}

function Summary(): ReactNode {
  const connecting = useValue(() => serverStatus$.get()?.posts === "connecting");
  const filteredOut = useValue(() => filteredOut$.get());
  const showsHidden = useValue(() => feedView$.get().showsHidden);
  return (
    <>
      {connecting && "Connecting to the sources…"}
      {(showsHidden || (!connecting && filteredOut > 0)) && (
        <RowButton
          look={showsHidden ? "outline" : "quiet"}
          aria-pressed={showsHidden}
          onClick={() => runCommand("feed.showHidden")}
        >
          {filteredOut} filtered out
        </RowButton>
      )}
      <RowButton
        look="quiet"
        scale="icon"
        className={pushRight}
        aria-label="Open the feed's search"
        onClick={() => runCommand("feed.search")}
      >
        <Search size={13} />
      </RowButton>
    </>
  );
}

const TIER_SOUNDS = { 1: "topTierPost", 2: "secondTierPost", 3: "thirdTierPost" } as const;

function receive(post: Post): void {
  const settings = settings$.peek();
  if (!addPost(post) || !settings || !makesSound(post, settings)) return;
  const tier = tierOf(post.user, settings);
  playSound(tier ? TIER_SOUNDS[tier] : "post");
}

export const feedPane: Pane = {
  id: "feed",
  title: "Feed",
  key: "f",
  path: "twitter-feed",
  Icon: Rss,
  navigationOrder: 1,
  Body: Feed,
  Summary,
  list: feed,
  target: postTarget,
  commands: [...coinCommands, ...ruleCommands, ...triageCommands, ...feedCommands],
  start: () =>
    together(
      onMessage("new_post", ({ data }) => receive(data)),
      onMessage("recent_posts", ({ data }) => addMissedPosts(data)),
      onMessage("post_update", ({ data }) => updatePost(data)),
      onMessage("posts_deleted", ({ data }) => removePosts(data.ids)),
      enableSoundOnGesture(),
      () => arming$.set([]),
    ),
};
