import type { PostUser, QuotedPost } from "../../../protocol/posts/post";
import { blueskyPostUrl } from "../../../protocol/posts/post-facts";

type Network = PostUser["network"];

const X = "https://x.com";
const BLUESKY = "https://bsky.app";

/**
 * Links a name to its own network. A name from another source gets no link, since on X it may belong to someone else.
 */
const linker =
  (onX: string, onBluesky: string) =>
  (name: string, network: Network): string | undefined =>
    name === "" || network === "web" ? undefined : (network ? BLUESKY + onBluesky : X + onX) + encodeURIComponent(name);

export const profileUrl = linker("/", "/profile/");
export const hashtagUrl = linker("/hashtag/", "/hashtag/");
export const symbolUrl = linker("/search?q=%24", "/search?q=%24");

export function statusUrl(id: string): string | undefined {
  if (id.startsWith("bsky:")) return blueskyPostUrl(id);
  return /^\d+$/.test(id) ? `${X}/i/status/${id}` : undefined;
}

/** Only X has pages that open on a like or a reply. */
export const likeUrl = ({ id_str, url, user }: QuotedPost): string =>
  user.network ? url : `${X}/intent/like?tweet_id=${encodeURIComponent(id_str)}`;
export const replyUrl = ({ id_str, url, user }: QuotedPost): string =>
  user.network ? url : `${X}/intent/tweet?in_reply_to=${encodeURIComponent(id_str)}`;

export function siteOf({ url, user: { network } }: QuotedPost): string {
  return network === "web" ? new URL(url).hostname : network === "bluesky" ? "Bluesky" : "X";
}
