import type { Lookup } from "../../../protocol/market/lookup";
import type { Post } from "../../../protocol/posts/post";
import { readPasted } from "../../../protocol/text/pasted";
import { api } from "../../services/api";
import { beginSearch, showCoin, typed$ } from "../../state/coins";
import { showDeveloper } from "../../state/developer";
import { goToPost, postInFeed } from "../../state/feed";
import { focusPane } from "../../state/layout/focus";
import { toast } from "../../ui/toasts/toast";

/** Asks the server what a pasted text leads to. Throws, with nothing sent, unless it holds one address or link. */
export async function lookUp(text: string): Promise<Lookup> {
  const { value, error } = readPasted(text);
  if (value === undefined) throw new Error(error);
  return api<Lookup>(`/lookup?q=${encodeURIComponent(value)}`);
}

/** `post` is null if the server is known not to have it. */
export function goToPostById(postId: string, post?: Post | null): void {
  const inFeed = postInFeed(postId);
  if (inFeed) {
    goToPost(inFeed);
    return focusPane("feed");
  }
  typed$.set("");
  beginSearch({ query: { postId }, post: post ?? undefined }, true);
  focusPane("tokens");
  toast.info("That post is not in your feed", {
    id: "paste",
    description:
      post === null
        ? "The server does not have it. Tokens lists the coins that cite it."
        : "It is too old, or your filters hide it. Tokens lists its coins.",
  });
}

export function goTo(found: Lookup): void {
  if (found.kind === "coin") showCoin(found.coin.mint);
  else if (found.kind === "wallet") showDeveloper(found.address);
  else goToPostById(found.postId, found.post);
}
