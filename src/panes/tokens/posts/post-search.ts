import { createElement } from "react";
import type { Post } from "../../../../protocol/posts/post";
import { beginSearch, coinSearch$, typed$ } from "../../../state/coins";
import { focusPane } from "../../../state/layout/focus";
import { smallScreen$ } from "../../../state/screen";
import { openWhenLoaded } from "../../../ui/dialogs/lazy-dialogs";
import { cardCoins$ } from "./post-coins";
import { closeSearch } from "../search";

/** Lists a post's coins and moves to the leader that its card shows. On the same post again, closes the list. */
export function toggleTokensOf(post: Post): void {
  const small = smallScreen$.peek();
  if (coinSearch$.peek().post?.id_str === post.id_str && !small) return closeSearch();
  typed$.set("");
  // Even one that the filters have since withdrawn, so that no other coin takes its place.
  const leader = cardCoins$(post.id_str).peek().shown;
  beginSearch({ query: { postId: post.id_str }, post, leader }, !small);
  if (!small) return focusPane("tokens");
  const dialog = import("./TokensDialog").then(({ TokensDialog }) => createElement(TokensDialog));
  openWhenLoaded(dialog, closeSearch);
}
