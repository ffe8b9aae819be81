import type { Post } from "../../../protocol/post";
import { beginSearch, coins, coinSearch$, NEW_COINS } from "../../state/coins";
import { focusPane } from "../../state/focus";

export function closeSearch(): void {
  beginSearch({ query: NEW_COINS });
}

/** Lists a post's coins and moves to the first. On the same post again, closes the list. */
export function toggleTokensOf(post: Post): void {
  if (coinSearch$.peek().post?.id_str === post.id_str) return closeSearch();
  beginSearch({ query: { postId: post.id_str }, post });
  focusPane("tokens");
}

export function showCoin(mint: string): void {
  coins.release();
  if (coins.ids$.peek().includes(mint)) coins.select(mint);
  else beginSearch({ query: { mint } });
  focusPane("tokens");
}
