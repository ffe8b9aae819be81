import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { authors } from "../../practice/social/cast";
import { retryDelayMs } from "../../server/posts/x/x-stream";
import { corpusTest, corpusText } from "../support/corpus";
import { xPost, xUser } from "../support/posts";
import { eventually, idOf, numberedUsers, startSocial } from "./support/social-rig";

const STREAM = "GET /2/tweets/search/stream";
const RULES = "/2/tweets/search/stream/rules";
const author = authors[1]!;
const line = (text: string) => `${JSON.stringify({ data: xPost("ann", text) })}\r\n`;
const setUp = (settings = {}) => startSocial({ POST_SOURCES: "x-stream", ...settings });

test("posts survive chunks that split lines and characters, and a damaged line is skipped", async () => {
  const rig = await setUp();
  const stream = rig.takeStreams(STREAM);
  await rig.start();
  const first = await stream(1);
  for (const byte of Buffer.from(line("otter 🦦 é"))) {
    first.write(Buffer.of(byte));
    await nextTurn();
  }
  const partial = JSON.stringify({ data: xPost("ann", "three"), errors: [{ title: "Not Found Error" }] });
  first.write(`\r\n{"data":{"id":"1","te\r\n${line("two")}${partial}\r\n`);
  await eventually(() => rig.arrived.map(({ text }) => text)).toEqual(["otter 🦦 é", "two", "three"]);
  expect(rig.logLines.filter((text) => text.includes("not a whole post"))).toHaveLength(1);
  expect(rig.breaks()).toEqual([]);
});

test("a damaged picture, user or quote costs a post only that part", async () => {
  const rig = await setUp();
  const stream = rig.takeStreams(STREAM);
  await rig.start();
  const includes = { users: [{ id: "7" }, xUser("ann", 12)], media: [{ media_key: "3_1" }], tweets: [{ id: "8" }] };
  const data = xPost("ann", "still here", { referenced_tweets: [{ type: "quoted", id: "8" }] });
  (await stream(1)).end(`${JSON.stringify({ data, includes })}\r\n`);
  await eventually(() => rig.breaks().length).toBe(1);
  expect(rig.arrived).toMatchObject([{ text: "still here", user: { follower_count: 12 }, quoted_tweet: undefined }]);
});

corpusTest("a recorded stream, cut off in its last line, gives its whole posts", async () => {
  const rig = await setUp();
  const stream = rig.takeStreams(STREAM);
  await rig.start();
  (await stream(1)).end(corpusText("posts", "x-v2", "streaming_output_with_error.jsonl"));
  await rig.sitOut(1);
  expect(rig.arrived).toHaveLength(7);
});

test("heartbeats keep the stream, silence ends it, and what was missed is fetched without a chime", async () => {
  const rig = await setUp({ WATCHED_ACCOUNTS: author.handle });
  const stream = rig.takeStreams(STREAM);
  await rig.start();
  const first = await stream(1);
  await rig.until("x-stream", "connected");
  for (let beat = 0; beat < 3; beat++) {
    await rig.clock.advance(20_000);
    first.write("\r\n");
    // A whole call that begins after the write ends after the blank line has been read.
    await rig.askX(RULES);
  }
  expect(rig.breaks()).toEqual([]);

  rig.post({ author, text: "missed" });
  await rig.clock.advance(29_000);
  rig.post({ author, text: "just now" });
  await rig.clock.advance(1_000);
  expect(await rig.sitOut(1)).toMatchObject({ cause: "It sent nothing for 30 s.", delayMs: 0 });
  await eventually(rig.texts).toEqual(expect.arrayContaining(["missed", "just now"]));
  expect(rig.arrived.map(({ text }) => text)).toEqual(["just now"]);
  expect(rig.states).toEqual(["x-stream connected", "x-stream connecting", "x-stream connected"]);
});

test("each kind of refusal has its own back-off, and a break counts as down only once it lasts", async () => {
  const rig = await setUp();
  const reset = { "x-rate-limit-reset": rig.clock.now() / 1_000 + 600 };
  const stream = rig.takeStreams(STREAM, [[503], [503], [503], [429], [429, {}, reset]]);
  await rig.start();
  const delays = [(await rig.sitOut(1)).delayMs];
  expect(rig.states).toEqual([]);
  for (const count of [2, 3, 4, 5]) delays.push((await rig.sitOut(count)).delayMs);
  expect(delays).toEqual([5_000, 10_000, 20_000, 60_000, 505_000]);

  (await stream(1)).write(`\r\n${JSON.stringify({ errors: [{ title: "operational-disconnect" }] })}\r\n`);
  expect(await rig.sitOut(6)).toMatchObject({ cause: expect.stringContaining("operational-disconnect"), delayMs: 0 });
  (await stream(2)).end("\r\n");
  expect(await rig.sitOut(7)).toMatchObject({ delayMs: 250 });
  const held = await stream(3);
  await rig.askX(RULES);
  await rig.clock.advance(10_000);
  held.write("\r\n");
  await rig.until("x-stream", "connected");
  await rig.clock.advance(15_000);
  held.destroy();
  expect(await rig.sitOut(8)).toMatchObject({ delayMs: 0 });
  expect(rig.states.filter((state) => state.endsWith("down"))).toHaveLength(1);

  const closed = once(await stream(4), "close");
  rig.stop();
  await closed;
  expect(rig.breaks()).toHaveLength(8);
});

test("streams that open and then carry nothing are down, until one has a heartbeat", async () => {
  const rig = await setUp();
  const stream = rig.takeStreams(STREAM);
  await rig.start();
  for (const count of [1, 2]) {
    await stream(count);
    await rig.until("x-stream", "connected");
    await rig.clock.advance(30_000);
    await rig.sitOut(count);
  }
  const third = await stream(3);
  await rig.askX(RULES);
  await rig.clock.advance(20_000);
  expect(rig.status("x-stream")).toMatchObject({ state: "down", reason: "It sent nothing for 30 s." });
  third.write("\r\n");
  await rig.until("x-stream", "connected");
});

test("each kind of wait starts and ends where X asks", () => {
  const waits = (["network", "http", "rate"] as const).map((kind) => [0, 1, 100].map((n) => retryDelayMs(kind, n)));
  expect(waits).toEqual([
    [0, 250, 16_000],
    [5_000, 10_000, 320_000],
    [60_000, 120_000, 960_000],
  ]);
});

test.each([
  [402, {}, "no credit left"],
  [429, { title: "UsageCapExceeded" }, "monthly cap"],
  [401, {}, "Check X_BEARER_TOKEN"],
  [403, { detail: "The token hunter2 is not enrolled." }, "403: The token … is not enrolled."],
])("%i %j needs the operator, and says so at once", async (status, body, reason) => {
  const rig = await setUp({ X_BEARER_TOKEN: "hunter2" });
  rig.acceptAnyToken();
  rig.takeStreams(STREAM, [[status, body]]);
  await rig.start();
  await rig.until("x-stream", "down");
  expect(rig.status("x-stream").reason).toContain(reason);
  expect(rig.logLines.join()).not.toContain("hunter2");
});

test("a stale connection that does not time out by itself is cleared, and no other stream with it", async () => {
  const rig = await setUp();
  const crowded = { title: "ConnectionException", connection_issue: "TooManyConnections" };
  rig.takeStreams(STREAM, [
    [429, crowded],
    [429, crowded],
  ]);
  await rig.start();
  const cleared = [];
  for (const count of [1, 2]) {
    await eventually(() => rig.breaks().length).toBe(count);
    cleared.push(rig.callsTo("DELETE /2/connections/filtered_stream").length);
    await rig.sitOut(count);
  }
  await rig.until("x-stream", "connected");
  expect(cleared).toEqual([0, 1]);
});

test("rules follow the watch list in few rules and calls, and other rules are left alone", async () => {
  const rig = await setUp();
  rig.knowNumberedUsers();
  // More than one page of them.
  const theirs = Array.from({ length: 120 }, (_, at) => ({ value: `otters ${at}`, tag: "mine" }));
  await rig.askX(RULES, { add: [...theirs, { value: `from:${idOf("user0")}` }] });
  const rules = async () => (await rig.askX(`${RULES}?max_results=1000`)).data as { value: string; tag?: string }[];
  const before = await rules();
  const ours = async () => (await rules()).filter(({ tag }) => tag === "mintwire");
  const followed = async () => (await ours()).flatMap(({ value }) => value.split(" OR ")).sort();
  const terms = (handles: string[]) => handles.map((handle) => `from:${idOf(handle)}`).sort();
  await rig.start();

  await rig.watch("x", ...numberedUsers(250));
  await eventually(followed).toEqual(terms(numberedUsers(249, 1)));
  const packed = await ours();
  expect(packed).toHaveLength(7);
  await eventually(() => new Set(rig.accounts().map(({ state }) => state))).toEqual(new Set(["watching"]));

  await rig.watch("x", "user250");
  await rig.unwatch("x", "USER1");
  await eventually(followed).toEqual(terms(numberedUsers(249, 2)));
  expect(await ours()).toHaveLength(7);
  expect(await ours()).toEqual(expect.arrayContaining(packed.slice(1, 6)));

  const calls = () => [`POST ${RULES}`, "GET /2/users/by"].map((route) => rig.callsTo(route).length);
  const callsBefore = calls();
  await (await rig.start()).until("x-stream", "connected");
  expect(calls()).toEqual(callsBefore);
  await rig.unwatch("x", ...numberedUsers(251));
  await eventually(rules).toEqual(before);
});

test("accounts past the limit of rules, and rules that X refuses, are told apart", async () => {
  const rig = await setUp({ X_RULE_LIMIT: "2" });
  rig.knowNumberedUsers();
  rig.overrides.set(`POST ${RULES}`, () => ({
    errors: [{ title: "Invalid Rule" }],
    meta: { summary: { not_created: 1 } },
  }));
  await (await rig.start()).watch("x", ...numberedUsers(40));
  await eventually(() => rig.accounts()[0]).toMatchObject({
    state: "pending",
    reason: "X refused a rule: Invalid Rule.",
  });
  rig.overrides.delete(`POST ${RULES}`);
  await rig.clock.advance(20_000);
  const states = () => rig.accounts().map(({ state }) => state);
  await eventually(states).toEqual([...Array(36).fill("watching"), ...Array(4).fill("over-limit")]);
  await rig.unwatch("x", ...numberedUsers(4));
  await eventually(states).toEqual(Array(36).fill("watching"));
});

test("a post that is deleted leaves, although this stream never says so, and the check is free", async () => {
  const rig = await (await setUp({ WATCHED_ACCOUNTS: author.handle })).start();
  await rig.until("x-stream", "connected");
  const [gone] = [rig.post({ author, text: "gone" }), rig.post({ author, text: "stays" })];
  await eventually(() => rig.arrived.length).toBe(2);
  const spent = rig.parts.postSpending!.report();
  rig.x.delete(gone.id);
  await rig.clock.advance(60_000);
  await eventually(rig.texts).toEqual(["stays"]);
  expect(rig.parts.postSpending!.report()).toEqual(spent);
});
