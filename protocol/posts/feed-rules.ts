import type { Settings } from "../accounts/settings";
import { sameHandle } from "./handles";
import { type Post, type PostUser, smartFollowerCount } from "./post";

/** An unknown count passes, so that a post is hidden only when it is known to fail. */
const reaches = (count: number | null, least: number | null): boolean =>
  count === null || least === null || count >= least;

const isListed = ({ screen_name }: PostUser, handles: readonly string[]): boolean =>
  handles.some((handle) => sameHandle(handle, screen_name));

export const isVerified = (user: PostUser): boolean => user.verified || user.is_blue_verified;

function passesOrdinaryFilter(post: Post, filter: Settings["twitterFeed"]): boolean {
  return (
    reaches(post.user.follower_count, filter.minFollowerCount) &&
    (filter.includeReplies || post.in_reply_to_status_id_str === undefined) &&
    !isListed(post.user, filter.blacklistedAccounts)
  );
}

/** There is no rule on replies, since many coins are launched by one. */
function passesBelieveFilter({ user }: Post, filter: Settings["believeTweets"]): boolean {
  return (
    filter.believeTweetEnabled &&
    reaches(user.follower_count, filter.believeTweetMinFollowers) &&
    reaches(smartFollowerCount(user), filter.believeTweetMinSmartFollowers) &&
    (!filter.believeTweetVerifiedOnly || isVerified(user)) &&
    !isListed(user, filter.believeTweetBlacklistedAccounts)
  );
}

export function passesFeedFilter(post: Post, { twitterFeed, believeTweets }: Settings): boolean {
  return post.source === "believe" ? passesBelieveFilter(post, believeTweets) : passesOrdinaryFilter(post, twitterFeed);
}

/** Sound off silences everything, Believe posts included. */
export function makesSound(post: Post, settings: Settings): boolean {
  return settings.twitterFeed.soundNotificationsEnabled && passesFeedFilter(post, settings);
}
