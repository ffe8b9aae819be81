import type { Post } from "./post";
import type { Settings } from "./settings";

/** An unknown follower count passes: hiding a post takes evidence. */
export function passesFeedFilter(post: Post, { twitterFeed }: Settings): boolean {
  const { follower_count: followers, screen_name: handle } = post.user;
  if (followers !== null && followers < twitterFeed.minFollowerCount) return false;
  if (!twitterFeed.includeReplies && post.in_reply_to_status_id_str !== undefined) return false;
  return !twitterFeed.blacklistedAccounts.some((blocked) => blocked.toLowerCase() === handle.toLowerCase());
}
