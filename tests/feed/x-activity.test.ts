import { expect, test } from "vitest";
import { authors, launcher } from "../../practice/social/cast";
import { DeletionWatch } from "../../server/posts/feed/deletion-watch";
import { corpusJson, corpusTest } from "../support/corpus";
import { eventually, idOf, numberedUsers, startSocial } from "./support/social-rig";

const SUBSCRIPTIONS = "/2/activity/subscriptions";
const MINT = "So11111111111111111111111111111111111111112";
const [author, other] = [authors[1]!, authors[12]!];
const setUp = (settings = {}) => startSocial({ POST_SOURCES: "x-activity", ...settings });
type Rig = Awaited<ReturnType<typeof setUp>>;

async function watching(rig: Rig) {
  await rig.start();
  await rig.until("x-activity", "connected");
  await eventually(() => rig.callsTo(`POST ${SUBSCRIPTIONS}`).length).toBe(2 * rig.accounts().length);
  await eventually(() => rig.callsTo("GET /2/tweets/search/recent").length).toBe(1);
  return rig;
}

/** Lets time pass in small steps, with room for real replies between them. */
const passTimeUntil = <Value>(rig: Rig, stepMs: number, read: () => Value) =>
  eventually(async () => (await rig.clock.advance(stepMs), read()));

const subscribed = async (rig: Rig) =>
  ((await rig.askX(`${SUBSCRIPTIONS}?whole=100`)).data ?? [])
    .map(({ tag, event_type, filter }) => `${tag} ${event_type} ${Number(filter.user_id.slice(1))}`)
    .sort();
const pairsOf = (...numbers: number[]) =>
  numbers.flatMap((n) => [`mintwire post.create ${n}`, `mintwire post.delete ${n}`]).sort();

test("a post shows at once, a lookup fills it in, its delay is measured, and its deletion removes it", async () => {
  const rig = await watching(await setUp({ WATCHED_ACCOUNTS: author.handle }));
  const quotes = rig.post({ author: other, text: "quoted", pictureSeeds: [2] });
  const { id } = rig.x.publish({ author, text: "look", pictureSeeds: [1], quotes }, rig.clock.now() - 340);
  await eventually(() => rig.updated.length).toBe(1);
  expect(rig.arrived).toMatchObject([{ id_str: id, mediaDetails: [], quoted_tweet: undefined }]);
  expect(rig.updated).toMatchObject([
    {
      id_str: id,
      mediaDetails: [{ type: "photo" }],
      quoted_tweet: { id_str: quotes.id, user: { screen_name: other.handle }, mediaDetails: [{ type: "photo" }] },
    },
  ]);
  expect(rig.status("x-activity")).toMatchObject({ delayMs: 340, posts: 1 });
  rig.x.delete(id);
  await eventually(() => rig.deleted).toEqual([id]);
  expect(rig.texts()).toEqual([]);
});

test("a post is filled in even if the post that it quotes cannot be", async () => {
  const rig = await watching(await setUp({ WATCHED_ACCOUNTS: author.handle }));
  const quotes = rig.post({ author: other, text: "quoted" });
  rig.overrides.set("GET /2/tweets", ({ query }, reply) => void (query.ids === quotes.id && reply.code(503).send({})));
  rig.post({ author, text: "look", quotes });
  await eventually(() => rig.updated).toMatchObject([{ quoted_tweet: { text: "quoted", user: { screen_name: "" } } }]);
});

test("lookups and searches that X refuses in the old spelling are asked in the new one, from then on", async () => {
  const rig = await setUp({ WATCHED_ACCOUNTS: author.handle, X_LOOKUP_WORD: undefined });
  rig.post({ author, text: "earlier" });
  await rig.start();
  await eventually(rig.texts).toEqual(["earlier"]);
  await eventually(() => subscribed(rig)).toHaveLength(2);
  rig.post({ author, text: "look", pictureSeeds: [1] });
  await eventually(() => rig.updated).toMatchObject([{ mediaDetails: [{ type: "photo" }] }]);
  const calls = [...rig.callsTo("GET /2/tweets/search/recent"), ...rig.callsTo("GET /2/tweets")];
  expect(calls.map(({ query }) => "post.fields" in query)).toEqual([false, true, true]);
});

test("lookups are batched, and wait out a rate limit though the date goes back", async () => {
  const rig = await watching(await setUp({ WATCHED_ACCOUNTS: author.handle }));
  const resetAt = rig.clock.now() + 10_000;
  rig.overrides.set("GET /2/tweets", (_, reply) => {
    rig.overrides.clear();
    reply.header("x-rate-limit-reset", resetAt / 1_000);
    reply.code(429).send({});
  });
  for (let count = 0; count < 5; count++) rig.post({ author, text: `post ${count}`, pictureSeeds: [count] });
  await eventually(() => rig.arrived.length).toBe(5);
  await eventually(() => rig.logLines.join()).toContain("could not fill in posts");
  rig.clock.setBack(3_600_000);
  await rig.clock.advance(10_000);
  await eventually(() => rig.updated.length).toBe(5);
  expect(rig.callsTo("GET /2/tweets").map(({ query }) => query.ids.split(",").length)).toEqual([1, 5]);
});

corpusTest("X's own samples are read, and an event of another kind is passed over", async () => {
  const rig = await setUp({ WATCHED_ACCOUNTS: author.handle });
  const stream = rig.takeStreams("GET /2/activity/stream");
  await rig.start();
  const bio = { data: { event_type: "profile.update.bio", payload: { before: "a", after: "b" } } };
  const events = [bio, ...["create", "delete"].map((name) => corpusJson("posts", "x-activity", `post.${name}.json`))];
  (await stream(1)).write(events.map((event) => `${JSON.stringify(event)}\r\n`).join(""));
  await eventually(() => rig.deleted).toEqual(["2080761269309813134"]);
  expect(rig.arrived).toMatchObject([
    {
      text: "Hello from the Activity API",
      display_text_range: [0, 27],
      user: { screen_name: "ExampleUser", follower_count: 5_502, is_blue_verified: true },
    },
  ]);
  expect(rig.logLines.join()).not.toContain("not a whole post");
});

test("the launcher is watched unasked, and its answer shows as the launcher's own only if X cannot say whose it is", async () => {
  const rig = await watching(await setUp({ BELIEVE_HANDLE: "@LaunchCoin" }));
  function launch() {
    const repliesTo = rig.post({ author: other, text: "@launchcoin $OTTER + Otter Club" });
    rig.post({ author: launcher, text: `$OTTER is live https://believe.app/coin/${MINT}`, repliesTo });
    return repliesTo.id;
  }
  const id_str = launch();
  const token = { symbol: "OTTER", name: "Otter Club", mint: MINT };
  await eventually(() => rig.arrived).toMatchObject([
    { id_str, source: "believe", token, user: { follower_count: 42 } },
  ]);

  rig.overrides.set("GET /2/tweets", (_, reply) => void reply.code(503).send({}));
  launch();
  await passTimeUntil(rig, 300, () => rig.arrived.length).toBe(2);
  expect(rig.arrived[1]).toMatchObject({ token: { mint: MINT }, user: { screen_name: "launchcoin" } });

  await rig.start({ BELIEVE_HANDLE: "off" });
  await rig.until("x-activity", "idle");
  expect([rig.accounts(), await subscribed(rig)]).toEqual([[], []]);
});

test("a launch does not wait out a rate limit on lookups", async () => {
  const rig = await watching(await setUp({ BELIEVE_HANDLE: "launchcoin" }));
  const reset = rig.clock.now() / 1_000 + 900;
  rig.overrides.set("GET /2/tweets", (_, reply) => void reply.code(429).header("x-rate-limit-reset", reset).send({}));
  const repliesTo = rig.post({ author: other, text: "@launchcoin $OTTER + Otter Club" });
  rig.post({ author: launcher, text: `$OTTER is live https://believe.app/coin/${MINT}`, repliesTo });
  await eventually(() => rig.logLines.join()).toContain("could not fill in posts");
  await rig.clock.advance(12_000);
  expect(rig.arrived).toMatchObject([{ token: { mint: MINT } }]);
  await rig.clock.advance(900_000);
  expect(rig.callsTo("GET /2/tweets")).toHaveLength(1);
});

test("after a silence it connects again, and fetches what was missed without a chime", async () => {
  const rig = await setUp({ WATCHED_ACCOUNTS: author.handle });
  rig.takeStreams("GET /2/activity/stream");
  await watching(rig);
  await rig.askX(SUBSCRIPTIONS);
  rig.post({ author, text: "missed" });
  await rig.clock.advance(30_000);
  expect(await rig.sitOut(1)).toMatchObject({ source: "x-activity", cause: "It sent nothing for 30 s.", delayMs: 0 });
  await eventually(rig.texts).toEqual(["missed"]);
  expect([rig.arrived, rig.status("x-activity").state]).toEqual([[], "connected"]);
});

test("subscriptions follow the list across pages, within the limit, and leave others alone", async () => {
  const rig = await setUp({ X_SUBSCRIPTION_LIMIT: "9" });
  rig.knowNumberedUsers();
  rig.overrides.set(`GET ${SUBSCRIPTIONS}`, ({ query }) => void (query.max_results = query.whole ?? 2));
  const theirs = ["theirs post.create 0", "theirs post.create 99"];
  for (const handle of ["user0", "user99"])
    await rig.askX(SUBSCRIPTIONS, { event_type: "post.create", filter: { user_id: idOf(handle) }, tag: "theirs" });
  const states = () => rig.accounts().map(({ state }) => state);

  await (await rig.start()).watch("x", ...numberedUsers(5));
  await eventually(() => subscribed(rig)).toEqual(["mintwire post.delete 0", ...pairsOf(1, 2, 3), ...theirs].sort());
  await eventually(states).toEqual(["watching", "watching", "watching", "watching", "over-limit"]);
  await rig.unwatch("x", "user0", "user2");
  await eventually(() => subscribed(rig)).toEqual([...pairsOf(1, 3, 4), ...theirs]);
  await eventually(states).toEqual(["watching", "watching", "watching"]);
  expect(rig.callsTo(`POST ${SUBSCRIPTIONS}`)).toHaveLength(2 + 7 + 2);
});

test("subscriptions are deleted a hundred to a call, and one that X keeps is tried again", async () => {
  const rig = await setUp();
  rig.knowNumberedUsers();
  await (await rig.start()).watch("x", ...numberedUsers(51));
  await eventually(() => rig.callsTo(`POST ${SUBSCRIPTIONS}`).length).toBe(102);
  rig.overrides.set(`DELETE ${SUBSCRIPTIONS}`, ({ query }) =>
    query.ids.split(",").length === 2 ? { errors: [{ message: "Try later" }] } : undefined,
  );
  await rig.unwatch("x", ...numberedUsers(51));
  await eventually(() => rig.logLines.join()).toContain("X did not delete 2");
  rig.overrides.clear();
  await rig.clock.advance(5_000);
  // The source goes idle once no subscription to new posts is left, which can be before the retry.
  await eventually(() => subscribed(rig)).toEqual([]);
  await rig.until("x-activity", "idle");
  expect(rig.callsTo(`DELETE ${SUBSCRIPTIONS}`)[0]!.query.ids.split(",")).toHaveLength(100);
});

test("a spent allowance is waited out with no call made, new posts first, and one refusal stops no other", async () => {
  const rig = await setUp();
  rig.knowNumberedUsers();
  const resetAt = rig.clock.now() + 900_000;
  const made = () => rig.callsTo(`POST ${SUBSCRIPTIONS}`).length;
  rig.overrides.set(`POST ${SUBSCRIPTIONS}`, ({ body }, reply) => {
    if (made() === 3) reply.headers({ "x-rate-limit-remaining": 0, "x-rate-limit-reset": resetAt / 1_000 });
    if (body.filter.user_id === idOf("user1")) reply.code(403).send({ detail: "That user is off limits." });
  });
  await (await rig.start()).watch("x", ...numberedUsers(4));
  await eventually(() => rig.logLines.filter((line) => line.includes("rate limit")).length).toBeGreaterThan(0);
  // A second run meets the limit before it can ask for the refused one again.
  const failedRuns = rig.logLines.length;
  await rig.watch("x", "user0");
  await eventually(() => rig.logLines.length).toBeGreaterThan(failedRuns);
  expect(rig.accounts()).toMatchObject([
    { state: "watching", sources: ["x-activity"] },
    { state: "failed", reason: expect.stringContaining("off limits") },
    { state: "watching" },
    { state: "pending", reason: "X's rate limit is reached." },
  ]);
  await rig.until("x-activity", "connected");
  await rig.clock.advance(899_000);
  expect(made()).toBe(3);
  await rig.clock.advance(1_000);
  await eventually(() => subscribed(rig)).toEqual(pairsOf(0, 2, 3));
});

test("handles that are unknown, suspended, private or too long for X spoil no other", async () => {
  const rig = await setUp();
  rig.overrides.set("GET /2/users/by", ({ query }, reply) => {
    if (/\w{16}/.test(query.usernames)) return void reply.code(400).send({ title: "Invalid Request" });
    const user = (username: string) => ({ id: username.length + "", name: "A name", username });
    return {
      data: [user("Fine"), { ...user("private"), protected: true }],
      errors: [{ value: "banned", title: "Forbidden", detail: "User has been suspended: [banned]." }],
    };
  });
  await (await rig.start()).watch("x", "a_very_long_handle", "fine", "private", "banned", "nobody");
  await eventually(() => rig.accounts().map(({ state, reason }) => reason ?? state)).toEqual([
    "X has no account with this handle.",
    "watching",
    "This account's posts are private.",
    "X has suspended this account.",
    "X has no account with this handle.",
  ]);
});

test("the cap counts a post once, stops both streams, outlives a restart, and lifts at midnight", async () => {
  const settings = { POST_SOURCES: "x-activity, x-stream", WATCHED_ACCOUNTS: author.handle, X_DAILY_CAP_USD: "$0.03" };
  const rig = await setUp(settings);
  rig.clock.jump(12 * 3_600_000 - 120_000);
  await watching(rig);
  await rig.until("x-stream", "connected");
  const spent = () => rig.parts.postSpending!.report().spentUsd;
  for (const text of ["one", "two"]) rig.post({ author, text });
  await eventually(() => [rig.status("x-activity").posts, rig.status("x-stream").posts]).toEqual([2, 2]);
  expect([spent(), rig.arrived.length]).toEqual([0.02, 2]);
  await rig.start();
  expect(spent()).toBe(0.02);

  // The search after a restart fetches the two again, and what was paid for is not remembered.
  const bothAre = async (state: string) => (await rig.until("x-activity", state), rig.until("x-stream", state));
  await bothAre("capped");
  expect(rig.status("x-stream")).toMatchObject({
    reason: expect.stringContaining("$0.03"),
    retryAt: "2026-12-02T00:00:00.000Z",
  });
  const connections = () =>
    rig.callsTo("GET /2/activity/stream").length + rig.callsTo("GET /2/tweets/search/stream").length;
  await rig.start();
  await bothAre("capped");
  const before = connections();
  await rig.clock.advance(119_999);
  expect([connections(), spent()]).toEqual([before, 0.04]);
  await rig.clock.advance(1);
  await bothAre("connected");
  // The new day counts from nothing, and its first search fetches the two once more.
  await eventually(spent).toBe(0.02);
});

test("a long list takes half of the cap at most, and the rest of it is followed by handle meanwhile", async () => {
  const rig = await setUp({ POST_SOURCES: "x-activity,x-stream", X_DAILY_CAP_USD: "0.04" });
  rig.knowNumberedUsers();
  rig.clock.jump(12 * 3_600_000 - 1_000);
  await (await rig.start()).watch("x", ...numberedUsers(3));
  const both = { state: "watching", sources: ["x-activity", "x-stream"] };
  const byHandle = { state: "watching", sources: ["x-stream"], reason: expect.stringContaining("X_DAILY_CAP_USD") };
  await eventually(rig.accounts).toMatchObject([both, both, byHandle]);
  await rig.clock.advance(1_000);
  await eventually(rig.accounts).toMatchObject([both, both, both]);
});

test("an awaited post that was deleted before the start is looked up, and one that is still there is paid for", async () => {
  const rig = await setUp({ WATCHED_ACCOUNTS: author.handle });
  const seenAt = rig.clock.now() - 3_600_000;
  const [kept, gone] = ["kept", "gone"].map((text) => ({ id: rig.x.publish({ author, text }, seenAt).id, seenAt }));
  rig.x.delete(gone!.id);
  await watching(rig);
  const watch = new DeletionWatch(rig.parts.posts, rig.clock, () => [kept!, gone!]);
  const stop = watch.start();
  await eventually(() => rig.deleted).toEqual([gone!.id]);
  expect(rig.parts.postSpending!.hasPaidFor(kept!.id)).toBe(true);
  expect(watch.problemOf(kept!.id)).toBeNull();
  stop();
});
