import { expect, onTestFinished, test, vi } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { type SettingsChange, withChange } from "../../protocol/accounts/settings-change";
import { makesSound, passesFeedFilter } from "../../protocol/posts/feed-rules";
import type { Post, PostUser, SmartFollower } from "../../protocol/posts/post";
import { settings$ } from "../../src/state/account";
import {
  addMissedPosts,
  addPost,
  feed,
  goToPost,
  newestPost$,
  newestTopTierPost$,
  removePosts,
  setFeedView,
} from "../../src/state/feed";
import { makePost } from "../support/posts";

const reply = { in_reply_to_status_id_str: "1" };
const ordinary = (user: Partial<PostUser> = {}, more = {}) => makePost("gm", user, more);
const believe = (user: Partial<PostUser> = {}, more = {}) => makePost("gm", user, { source: "believe", ...more });
const feedWith = (twitterFeed: SettingsChange["twitterFeed"]) => ({ twitterFeed });
const believeWith = (believeTweets: SettingsChange["believeTweets"]) => ({ believeTweets });
const oneSmart = believeWith({ believeTweetMinSmartFollowers: 1 });
const verifiedOnly = believeWith({ believeTweetVerifiedOnly: true });

test.each<[string, Post, SettingsChange, boolean]>([
  ["exactly the minimum of followers", ordinary({ follower_count: 1_000 }), {}, true],
  ["one follower short", ordinary({ follower_count: 999 }), {}, false],
  ["unknown followers", ordinary({ follower_count: null }), {}, true],
  ["a reply", ordinary({}, reply), {}, false],
  ["a reply, when included", ordinary({}, reply), feedWith({ includeReplies: true }), true],
  ["blacklisted in another case", ordinary(), feedWith({ blacklistedAccounts: ["MadeUp"] }), false],
  ["on the Believe blacklist only", ordinary(), believeWith({ believeTweetBlacklistedAccounts: ["madeup"] }), true],
  ["Believe: a small account's reply", believe({ follower_count: 0 }, reply), {}, true],
  ["Believe: turned off", believe(), believeWith({ believeTweetEnabled: false }), false],
  ["Believe: too few followers", believe(), believeWith({ believeTweetMinFollowers: 5_001 }), false],
  ["Believe: no minimum", believe({ follower_count: 0 }), believeWith({ believeTweetMinFollowers: null }), true],
  ["Believe: no smart followers", believe({ smart_followers: [] }), oneSmart, false],
  ["Believe: one smart follower", believe({ smart_followers: [{} as SmartFollower] }), oneSmart, true],
  ["Believe: unknown smart followers", believe(), oneSmart, true],
  ["Believe: unverified", believe(), verifiedOnly, false],
  ["Believe: blue", believe({ is_blue_verified: true }), verifiedOnly, true],
  ["Believe: verified", believe({ verified: true }), verifiedOnly, true],
  ["Believe: blacklisted", believe(), believeWith({ believeTweetBlacklistedAccounts: ["MADEUP"] }), false],
])("%s", (_, post, change, passes) => {
  const settings = withChange(defaultSettings, change);
  expect([passesFeedFilter(post, settings), makesSound(post, settings)]).toEqual([passes, passes]);
  expect(makesSound(post, withChange(settings, feedWith({ soundNotificationsEnabled: false })))).toBe(false);
});

/** Lets a burst of posts be shown. */
function addPosts(posts) {
  vi.useFakeTimers();
  const added = posts.map((post) => addPost(post));
  vi.advanceTimersByTime(100);
  vi.useRealTimers();
  return added;
}

test("a lone post is shown at once, and the rest of a burst in one go", () => {
  const posts = Array.from({ length: 20 }, () => ordinary());
  const counts = [];
  onTestFinished(feed.ids$.onChange((ids) => counts.push(ids.length)));
  addPosts(posts);
  expect(counts).toEqual([1, 20]);
  removePosts(posts.map(({ id_str }) => id_str));
});

test("a page that is slow to draw a burst rests for as long before it draws the rest", () => {
  const posts = Array.from({ length: 20 }, () => ordinary());
  vi.useFakeTimers();
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => {
    now.mockRestore();
    vi.useRealTimers();
    removePosts(posts.map(({ id_str }) => id_str));
  });
  for (const post of posts) addPost(post);
  now.mockReturnValue(60);
  vi.advanceTimersByTime(16 + 59);
  expect(feed.ids$.peek()).toHaveLength(1);
  vi.advanceTimersByTime(100);
  expect(feed.ids$.peek()).toHaveLength(20);
});

test("a search and the newest top-tier post reach past the feed's capacity", () => {
  settings$.set(withChange(defaultSettings, { twitterFeed: { capacity: 2 }, feedTriage: { tier1: ["x:ada#1"] } }));
  const top = makePost("Crème launch", { id_str: "1" });
  const hidden = makePost("creme", { follower_count: 1 });
  const posts = [top, makePost("one"), makePost("two"), hidden];
  addPosts(posts);
  onTestFinished(() => {
    removePosts(posts.map(({ id_str }) => id_str));
    settings$.set(null);
    feed.release();
  });
  const texts = () => feed.all().map(({ text }) => text);
  expect([texts(), newestPost$.peek()?.text]).toEqual([["two", "one"], "two"]);
  setFeedView({ search: " @MadeUp  CREME" });
  expect(texts()).toEqual(["Crème launch"]);
  setFeedView({ showsHidden: true });
  expect(texts()).toEqual(["creme"]);
  goToPost(newestTopTierPost$.peek()!);
  expect([texts(), feed.current()]).toEqual([["two", "one", "Crème launch"], top]);
});

test("the feed keeps the newest that pass, and the post under the cursor", () => {
  const use = (change: SettingsChange) => settings$.set(withChange(defaultSettings, change));
  const shown = () => feed.all().map(({ id_str }) => id_str);
  const first = believe();
  addMissedPosts([first]);
  feed.select(first.id_str);
  const later = Array.from({ length: 600 }, () => ordinary());
  addPosts(later.flatMap((post) => [post, ordinary({ follower_count: 1 })]));
  expect(shown()).toEqual([...later.slice(-25).reverse(), first].map(({ id_str }) => id_str));

  expect(addPosts([{ ...first, token: { mint: "mint" } }, first])).toEqual([false, false]);
  expect(feed.current()?.token).toEqual({ mint: "mint" });

  use(feedWith({ capacity: 5_000, minFollowerCount: 0 }));
  expect(shown()).toHaveLength(501);
  addMissedPosts(Array.from({ length: 5_000 }, () => ordinary()));
  expect(shown()).toHaveLength(5_001);
  use(believeWith({ believeTweetEnabled: false }));
  expect([shown().length, feed.cursor$.peek()]).toEqual([25, null]);
  feed.clear();
});
