import fc from "fast-check";
import { expect, test } from "vitest";
import { readPostSettings } from "../../cli/wiring/post-settings";
import { postIdIn } from "../../protocol/posts/post-facts";
import { MOST_WATCHED } from "../../protocol/posts/sources";
import { corpusJson, corpusTest } from "../support/corpus";
import { makePost, mapped, xPost, xUser } from "../support/posts";
import { bareFeed } from "./support/bare-feed";
import { numberedUsers, startSocial } from "./support/social-rig";

const users = [xUser("ann", 77)];
const version = (id: string, second: number, text: string, history: string[], includes = { users }) =>
  mapped({
    data: xPost("ann", text, { id, created_at: `2026-12-01T12:00:0${second}Z`, edit_history_tweet_ids: history }),
    includes,
  })[0]!;

test("in whatever order its copies come, a post arrives once and ends as its latest and fullest", () => {
  const copies = [
    { post: version("1", 0, "frist, and at some length", ["1"]), partial: false },
    { post: version("2", 1, "second", ["1", "2"]), partial: false },
    { post: version("3", 2, "third, cut sh… https://t.co/more", ["1", "2", "3"], { users: [] }), partial: true },
    { post: version("3", 2, "third, cut short no more", ["1", "2", "3"]), partial: false },
  ];
  const repeats = fc
    .subarray(copies)
    .chain((more) => fc.shuffledSubarray([...copies, ...more], { minLength: 4 + more.length }));
  fc.assert(
    fc.property(repeats, fc.constantFrom("1", "2", "3"), (order, deletedId) => {
      const feed = bareFeed();
      const [arrived, deleted]: [string[], string[]] = [[], []];
      feed.arrived.listen(({ id_str }) => arrived.push(id_str));
      feed.deleted.listen((ids) => deleted.push(...ids));
      const addAll = () => order.forEach(({ post, partial }) => feed.add([post], { partial }));
      addAll();
      expect(arrived).toEqual([order[0]!.post.id_str]);
      expect(feed.recent()).toMatchObject([
        { id_str: arrived[0], text: "third, cut short no more", user: { follower_count: 77 } },
      ]);
      feed.updated.listen(() => arrived.push("again"));
      addAll();
      feed.remove([deletedId]);
      addAll();
      expect([feed.recent(), deleted.sort(), arrived.length]).toEqual([[], ["1", "2", "3"], 1]);
    }),
    { seed: 1 },
  );
});

test("a repeat that adds nothing is not sent on, and a deleted post leaves the posts that quote it", () => {
  const feed = bareFeed();
  const updated: unknown[] = [];
  feed.updated.listen((post) => updated.push(post));
  const quoted_tweet = makePost("regretted");
  const [early, late] = [makePost("early", {}, { quoted_tweet }), makePost("late", {}, { quoted_tweet })];
  feed.add([early, structuredClone(early)]);
  feed.remove([quoted_tweet.id_str]);
  feed.add([late, early]);
  expect([updated, feed.recent().map((post) => post.quoted_tweet)]).toEqual([[], [undefined, undefined]]);
});

corpusTest("a recorded edit takes the place of the post that it edits", () => {
  const feed = bareFeed();
  const id_str = "1576994746135764992";
  feed.add([makePost("hey", {}, { id_str }), ...mapped(corpusJson("posts", "x-v2", "edited_after.jsonl"))]);
  expect(feed.recent()).toMatchObject([{ id_str, text: "hey :) https://t.co/rnwEIoNuqd" }]);
});

test("a repost shows its original whole", () => {
  const original = xPost("ann", "a long thought, with an address at its end");
  const data = xPost("bob", "RT @ann: a long thou…", { referenced_tweets: [{ type: "retweeted", id: original.id }] });
  expect(mapped({ data, includes: { users, tweets: [original] } })).toMatchObject([
    { display_text_range: [0, 8], quoted_tweet: { text: original.text } },
  ]);
});

test("smart followers are unknown with no index and off X, and a long list is cut but keeps its count", () => {
  const fan = {
    id: "1",
    name: "",
    username: "",
    image: "",
    isVerified: false,
    following: 0,
    followers: 0,
    description: "",
  };
  let fans: (typeof fan)[] | null = null;
  const feed = bareFeed({ of: (id) => (id === "id-madeup" ? fans : []) });
  feed.add([makePost("elsewhere", { network: "bluesky" }), makePost("on X")]);
  const counts = () => feed.recent().map(({ user }) => [user.smart_followers?.length, user.smart_follower_count]);
  const unknown = [undefined, undefined];
  expect(counts()).toEqual([unknown, unknown]);
  fans = Array(300).fill(fan);
  expect(counts()).toEqual([[20, 300], unknown]);
});

test("a link to a post gives the id that the feed knows it by", () => {
  const links = [
    "x.com/i/web/status/5?s=1",
    "https://bsky.app/profile/Ann.invalid/post/3k",
    "https://x.com/i/communities/5",
  ];
  expect(links.map(postIdIn)).toEqual(["5", "bsky:ann.invalid/3k", null]);
});

test("the list outlives a restart, a first account that was removed stays so, and too many add none", async () => {
  const rig = await (await startSocial({ POST_SOURCES: "none", WATCHED_ACCOUNTS: "@ann, bob.invalid cy" })).start();
  const handles = () => rig.accounts().map(({ network, handle }) => `${network} ${handle}`);
  await rig.unwatch("x", "ANN");
  await rig.watch("x", "dee");
  await expect(rig.watch("x", ...numberedUsers(MOST_WATCHED))).rejects.toThrow("leaves room for 9997, not 10000");
  await rig.start();
  expect(handles()).toEqual(["bluesky bob.invalid", "x cy", "x dee"]);
  expect(rig.parts.posts.state).toBe("off");
});

test.each([
  [{ POST_SOURCES: "x-stream" }, "POST_SOURCES names x-stream, which needs X_BEARER_TOKEN."],
  [{ POST_SOURCES: "twitter" }, "POST_SOURCES must list some of x-activity, x-stream, bluesky, webhook, or be none."],
  [{ X_DAILY_CAP_USD: "1,000" }, "X_DAILY_CAP_USD must be an amount in dollars, such as 10 or 2.50."],
  [{ WEBHOOK_SECRET: "hunter2" }, "WEBHOOK_SECRET must have at least 16 characters."],
])("%j is refused by name", (env, message) => expect(() => readPostSettings(env)).toThrow(message));

test("with no settings, Bluesky alone is on", () => {
  const { whyOff } = readPostSettings({});
  expect([whyOff("bluesky"), whyOff("x-activity"), whyOff("webhook")]).toEqual([
    null,
    "Set X_BEARER_TOKEN to turn it on.",
    "Set WEBHOOK_SECRET to turn it on.",
  ]);
});
