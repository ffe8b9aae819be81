import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { together } from "../../../protocol/clock";
import { onMessage } from "../../services/messages";
import { serverStatus$ } from "../../state/connection";
import { addMissedPosts, addPost, feed } from "../../state/feed";
import { CursorGrid } from "../../ui/CursorGrid";
import { Empty } from "../../ui/Empty";
import type { Pane } from "../pane";
import { PostCard } from "./PostCard";

function Feed(): ReactNode {
  const empty = useValue(() => feed.ids$.get().length === 0);
  const hasSource = useValue(() => serverStatus$.get()?.posts !== "off");
  if (!empty) return <CursorGrid list={feed} label="Posts" Row={PostCard} estimatedRowHeight={120} />;
  if (!hasSource)
    return <Empty title="No post source is set">Set X_BEARER_TOKEN on the server to stream posts from X.</Empty>;
  return <Empty title="Waiting for posts">New posts that pass your filters appear here.</Empty>;
}

function Summary(): ReactNode {
  return useValue(() => serverStatus$.get()?.posts === "connecting") ? "Connecting to the source…" : null;
}

export const feedPane: Pane = {
  id: "feed",
  title: "Feed",
  key: "f",
  path: "twitter-feed",
  Body: Feed,
  Summary,
  list: feed,
  start: () =>
    together(
      onMessage("new_post", ({ data }) => void addPost(data)),
      onMessage("recent_posts", ({ data }) => addMissedPosts(data)),
    ),
};
