import type { Post } from "../../../protocol/posts/post";
import { rowCommands } from "../../commands/command";
import { feed } from "../../state/feed";
import { plain } from "../../ui/display/format";

export const onPost = rowCommands<Post>({
  group: "Feed",
  pane: "feed",
  current: () => feed.current(),
  nameOf: ({ user }) => plain(`@${user.screen_name}`),
});
