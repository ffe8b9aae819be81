import type { Settings } from "../accounts/settings";
import { sameHandle } from "./handles";
import type { Post, PostUser } from "./post";
import { smartFollowerCount } from "./post-facts";
import { tierOf } from "./tiers";

/** An unknown count passes, so that a post is hidden only when it is known to fail. */
const reaches = (count: number | null, least: number | null): boolean =>
  count === null || least === null || count >= least;

const isListed = ({ screen_name }: PostUser, handles: readonly string[]): boolean =>
  handles.some((handle) => sameHandle(handle, screen_name));

export const isVerified = (user: PostUser): boolean => user.verified || user.is_blue_verified;

const fewerThan = (least: number | null, what: string): string =>
  `Fewer than ${least?.toLocaleString("en-US")} ${what}`;

/** Each filter that hides a post, in words. Believe posts have no rule on replies, since many coins are launched by one. */
export function whyHidden(post: Post, settings: Settings): string[] {
  const { user } = post;
  const { twitterFeed: ordinary, believeTweets: believe } = settings;
  const isBelieve = post.source === "believe";
  const least = isBelieve ? believe.believeTweetMinFollowers : ordinary.minFollowerCount;
  const leastSmart = believe.believeTweetMinSmartFollowers;
  return [
    isListed(user, isBelieve ? believe.believeTweetBlacklistedAccounts : ordinary.blacklistedAccounts) && "Blacklisted",
    !reaches(user.follower_count, least) && !tierOf(user, settings) && fewerThan(least, "followers"),
    ...(isBelieve
      ? [
          !believe.believeTweetEnabled && "Believe posts are off",
          !reaches(smartFollowerCount(user), leastSmart) && fewerThan(leastSmart, "smart followers"),
          believe.believeTweetVerifiedOnly && !isVerified(user) && "Not verified",
        ]
      : [!ordinary.includeReplies && post.in_reply_to_status_id_str !== undefined && "A reply"]),
  ].filter((reason) => reason !== false);
}

export const passesFeedFilter = (post: Post, settings: Settings): boolean => whyHidden(post, settings).length === 0;

/** Sound off silences everything, Believe posts included. */
export function makesSound(post: Post, settings: Settings): boolean {
  return settings.twitterFeed.soundNotificationsEnabled && passesFeedFilter(post, settings);
}
