import { once } from "node:events";
import fc from "fast-check";
import { expect, test } from "vitest";
import { authors, blueskyAuthors } from "../../practice/social/cast";
import { readSaved } from "../../server/posts/saved-output";
import { textRuns } from "../../src/panes/feed/text-runs";
import { corpusTest, corpusText } from "../support/corpus";
import { DeletionWatch } from "../../server/posts/feed/deletion-watch";
import { eventually, startSocial } from "./support/social-rig";

const [ledger, tides] = [blueskyAuthors[0]!, blueskyAuthors[1]!];
const stranger = { id: "did:plc:madeupstranger" };
const MINT = "So11111111111111111111111111111111111111112";
const PROFILES = "GET /xrpc/app.bsky.actor.getProfiles";
const collection = "app.bsky.feed.post";

async function setUp(settings = {}) {
  const rig = await startSocial({ POST_SOURCES: "bluesky", ...settings });
  return Object.assign(rig, {
    say: (author: { id: string }, text: string, more?: object) =>
      rig.bluesky.publish(author, text, rig.clock.now(), more),
    tell: (did: string, event: object) =>
      rig.bluesky.add({ did, time_us: rig.clock.now() * 1_000, kind: "commit", ...event }),
    heard: () => rig.arrived.map(({ text }) => text),
  });
}

const read = (record: object) =>
  readSaved(
    { did: ledger.id, time_us: 1e15, kind: "commit", commit: { operation: "create", collection, rkey: "k", record } },
    0,
  ).posts[0]!;

test("with nobody watched it shows posts about coins, and with somebody only theirs", async () => {
  const rig = await setUp();
  await (await rig.start()).until("bluesky", "connected");
  const card = { embed: { external: { uri: `https://pump.fun/coin/${MINT}` } } };
  for (const text of ["good morning", "it cost $20, or US$A", "a$OTTER"]) rig.say(ledger, text);
  for (const text of ["buy $OTTER", `ca: ${MINT}`]) rig.say(ledger, text);
  rig.say(ledger, "see the card", card);
  await eventually(rig.heard).toEqual(["buy $OTTER", `ca: ${MINT}`, "see the card"]);
  expect(rig.arrived[0]!.user).toMatchObject({
    network: "bluesky",
    screen_name: ledger.handle,
    follower_count: 31_000,
  });
  expect(rig.callsTo(PROFILES)).toHaveLength(1);

  await rig.watch("bluesky", tides.handle.toUpperCase(), "nobody.practice.invalid");
  await eventually(() => rig.status("bluesky").reason).toBe("It shows the posts of 1 watched account.");
  expect(rig.accounts()).toMatchObject([{ state: "watching", name: "Tide Tables" }, { state: "unknown" }]);
  expect(rig.callsTo("GET /subscribe").at(-1)!.query).toMatchObject({
    wantedCollections: collection,
    wantedDids: tides.id,
  });
  rig.say(ledger, "more $OTTER");
  rig.say(tides, "high tide");
  await eventually(() => rig.heard().slice(3)).toEqual(["high tide"]);
});

test("it stays away when only X accounts are watched, unless it is asked for", async () => {
  const rig = await setUp({ POST_SOURCES: "bluesky x-stream", WATCHED_ACCOUNTS: authors[1]!.handle });
  await (await rig.start()).until("bluesky", "idle");
  expect(rig.callsTo("GET /subscribe")).toEqual([]);
  await (await rig.start({ BLUESKY_COIN_POSTS: "On" })).until("bluesky", "connected");
  await (await rig.start({ POST_SOURCES: undefined, X_BEARER_TOKEN: undefined })).until("bluesky", "connected");
  expect(rig.accounts()).toMatchObject([{ state: "off", reason: expect.stringContaining("X_BEARER_TOKEN") }]);
});

test("after a break or a silence it resumes at its cursor on the next server, and repeats nothing", async () => {
  const rig = await setUp({ WATCHED_ACCOUNTS: ledger.handle });
  const address = `${rig.url.replace("http", "ws")}`;
  rig.say(ledger, "before the start");
  await rig.clock.advance(60_000);
  await rig.start({ BLUESKY_JETSTREAM_URL: `${address}, ${address}/nowhere` });
  await eventually(rig.texts).toEqual(["before the start"]);
  rig.say(ledger, "one");
  const cursor = String((rig.clock.now() - 3_000) * 1_000);
  await eventually(rig.heard).toEqual(["one"]);

  for (const socket of rig.sockets) socket.terminate();
  rig.say(ledger, "two");
  expect(await rig.sitOut(1)).toMatchObject({ delayMs: 0 });
  expect(await rig.sitOut(2)).toMatchObject({ cause: "Jetstream answered 404.", delayMs: 1_000 });
  await eventually(rig.heard).toEqual(["one", "two"]);
  expect(rig.callsTo("GET /subscribe").at(-1)!.query.cursor).toBe(cursor);

  await rig.clock.advance(60_000);
  expect(await rig.sitOut(3)).toMatchObject({ cause: "It sent nothing for 60 s.", delayMs: 0 });
});

test("quiet accounts stay connected on pings alone, and a silence is noticed though the date goes back", async () => {
  const rig = await setUp({ WATCHED_ACCOUNTS: `${ledger.id},${tides.id}` });
  await (await rig.start()).until("bluesky", "connected");
  const [socket] = rig.sockets;
  for (let pings = 0; pings < 10; pings++) {
    await rig.clock.advance(30_000);
    expect(rig.breaks()).toEqual([]);
    await Promise.all([once(socket!, "pong"), rig.netClock.advance(30_000)]);
  }
  rig.clock.setBack(3_600_000);
  await rig.clock.advance(60_000);
  expect(await rig.sitOut(1)).toMatchObject({ cause: "It sent nothing for 60 s." });
});

test("a gallery shows its first four pictures, beside a quote too, and passes over items of other kinds", () => {
  const picture = (link: string) => ({
    $type: "app.bsky.embed.gallery#image",
    image: { $type: "blob", ref: { $link: link }, mimeType: "image/jpeg", size: 1 },
    alt: `About ${link}`,
    aspectRatio: { width: 4, height: 3 },
  });
  const items = [{ $type: "app.bsky.embed.gallery#unknown" }, ...[..."abcde"].map(picture)];
  const gallery = { $type: "app.bsky.embed.gallery", items };
  for (const embed of [gallery, { $type: "app.bsky.embed.recordWithMedia", media: gallery }])
    expect(read({ text: "", embed }).mediaDetails).toEqual(
      [..."abcd"].map((link) => ({
        type: "photo",
        media_url_https: `https://cdn.bsky.app/img/feed_thumbnail/plain/${ledger.id}/${link}@jpeg`,
        original_info: { width: 4, height: 3 },
        ext_alt_text: `About ${link}`,
      })),
    );
});

test("edits, quotes, deletions, closed accounts and damaged events", async () => {
  const rig = await setUp({ WATCHED_ACCOUNTS: `${ledger.id},${tides.handle}` });
  const uri = `at://${stranger.id}/${collection}/q`;
  const quoted = { uri, author: { did: stranger.id, handle: "stranger.invalid" }, record: { text: "quoted" } };
  rig.overrides.set("GET /xrpc/app.bsky.feed.getPosts", () => ({ posts: [quoted] }));
  await (await rig.start()).until("bluesky", "connected");
  for (const socket of rig.sockets) socket.send('{"did":"did:plc:cut');
  rig.say(ledger, "no text", { text: 5 });
  const [edited, gone] = [rig.say(ledger, "frist"), rig.say(ledger, "regretted")];
  rig.say(ledger, "so true", { embed: { record: { uri } }, facets: "damaged" });
  rig.say(tides, "farewell");
  rig.say(ledger, "imported", { createdAt: "2020-01-01T00:00:00Z" });
  rig.say(ledger, "from the future", { createdAt: "2099-01-01T00:00:00Z" });
  await eventually(() => rig.updated).toMatchObject([{ text: "so true", quoted_tweet: { text: "quoted" } }]);
  await eventually(rig.heard).toEqual(["frist", "regretted", "so true", "farewell", "from the future"]);
  expect(Date.parse(rig.arrived[4]!.created_at)).toBe(rig.clock.now());

  rig.tell(ledger.id, { commit: { operation: "update", collection, rkey: edited, record: { text: "first" } } });
  rig.tell(ledger.id, { commit: { operation: "delete", collection, rkey: gone } });
  rig.tell(tides.id, { kind: "account", account: { active: false } });
  await eventually(rig.texts).toEqual(["from the future", "so true", "first", "imported"]);
});

test("an awaited post's deletion is heard after a restart, and a lookup finds an older one, but not one too new to be indexed", async () => {
  const rig = await setUp({ BLUESKY_COIN_POSTS: "on" });
  const [kept, gone, fresh] = ["kept", "gone", "fresh"].map((key) => `bsky:${stranger.id}/${key}`);
  const uriOf = (key: string) => `at://${stranger.id}/${collection}/${key}`;
  rig.overrides.set("GET /xrpc/app.bsky.feed.getPosts", () => ({ posts: [{ uri: uriOf("kept") }] }));
  await (await rig.start()).until("bluesky", "connected");
  const now = rig.clock.now();
  const awaited = [kept, gone, "bsky:a.handle/old"].map((id) => ({ id, seenAt: now - 3_600_000 }));
  const stop = new DeletionWatch(rig.parts.posts, rig.clock, () => [...awaited, { id: fresh, seenAt: now }]).start();
  await eventually(() => rig.deleted).toEqual([gone]);
  expect(rig.callsTo("GET /xrpc/app.bsky.feed.getPosts")[0]!.query.uris).toEqual([uriOf("kept"), uriOf("gone")]);
  for (const rkey of ["other", "fresh"]) rig.tell(stranger.id, { commit: { operation: "delete", collection, rkey } });
  await eventually(() => rig.deleted).toEqual([gone, fresh]);
  stop();
});

test("a slow or limited lookup holds a post for a second at most, and is not hammered", async () => {
  const rig = await setUp();
  let answer: (value?: unknown) => void = () => {};
  rig.overrides.set(PROFILES, () => new Promise((resolve) => (answer = resolve)));
  await (await rig.start()).until("bluesky", "connected");
  rig.say(ledger, "$SLOW");
  await eventually(() => rig.callsTo(PROFILES).length).toBe(1);
  expect(rig.arrived).toEqual([]);
  await rig.clock.advance(1_000);
  expect(rig.arrived).toMatchObject([{ user: { screen_name: "", follower_count: null } }]);
  answer();
  await eventually(() => rig.updated).toMatchObject([{ user: { screen_name: ledger.handle, follower_count: 31_000 } }]);

  const reset = rig.clock.now() / 1_000 + 30;
  rig.overrides.set(PROFILES, (_, reply) => void reply.code(429).header("ratelimit-reset", reset).send({}));
  for (const count of [2, 3, 4]) {
    rig.say(stranger, `$LIMITED ${count}`);
    await eventually(() => rig.arrived.length).toBe(count);
    await rig.clock.advance(6_000);
  }
  expect(rig.callsTo(PROFILES)).toHaveLength(2);

  rig.clock.setBack(3_600_000);
  await rig.clock.advance(12_000);
  rig.say(stranger, "$AGAIN");
  await eventually(() => rig.callsTo(PROFILES).length).toBe(3);
});

test("a list too long for an address is looked up in batches, and sent in a first message", async () => {
  const rig = await setUp();
  rig.overrides.set(PROFILES, ({ query }) => ({
    profiles: [query.actors].flat().map((handle) => ({ handle, did: `did:plc:${handle.split(".")[0]}` })),
  }));
  await (await rig.start()).watch("bluesky", ...Array.from({ length: 60 }, (_, at) => `user${at}.invalid`));
  await eventually(() => rig.status("bluesky").reason).toContain("60 watched accounts");
  expect(rig.callsTo(PROFILES).map(({ query }) => query.actors.length)).toEqual([25, 25, 10]);
  expect(rig.callsTo("GET /subscribe").at(-1)!.query).toMatchObject({ requireHello: "true" });
  rig.say({ id: "did:plc:user59" }, "the last of them");
  await eventually(rig.heard).toEqual(["the last of them"]);
});

test("facets count bytes, and land on their characters after any mix of scripts", () => {
  const filler = fc.array(fc.constantFrom("a ", "é ", "語 ", "🦦 ", "👩‍👩‍👧 ", "&amp; ")).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(filler, filler, (a, b) => {
      const text = `${a}#tag ${b}@ann.invalid ${a}$SYM ${b}your bank`;
      const facet = (part: string, feature: object) => {
        const byteStart = Buffer.from(text).indexOf(part);
        return { index: { byteStart, byteEnd: byteStart + part.length }, features: [feature] };
      };
      const facets = [
        facet("#tag", { tag: "tag" }),
        facet("@ann.invalid", { did: "did:plc:ann" }),
        facet("your bank", { uri: "https://example.com/a" }),
        { index: { byteStart: 3, byteEnd: 9_999 }, features: [{ tag: "outside" }] },
      ];
      const post = read({ text, facets, embed: { external: { uri: "https://example.com/card" } } });
      expect(textRuns(post).filter(({ href }) => href)).toEqual([
        { text: "#tag", href: "https://bsky.app/hashtag/tag" },
        { text: "@ann.invalid", href: "https://bsky.app/profile/ann.invalid" },
        { text: "$SYM", href: "https://bsky.app/search?q=%24SYM" },
        { text: "example.com/a", href: "https://example.com/a" },
        { text: "example.com/card", href: "https://example.com/card" },
      ]);
      expect(post.text).toBe(text);
    }),
    { seed: 1, numRuns: 40 },
  );
});

corpusTest("of ten recorded events, the one post is shown", async () => {
  const rig = await setUp();
  const did = "did:plc:q235v55g5unth4zjjdpacfdr";
  rig.overrides.set(PROFILES, () => ({ profiles: [{ did, handle: "recorded.invalid" }] }));
  await (await rig.start({ WATCHED_ACCOUNTS: did })).until("bluesky", "connected");
  const lines = corpusText("posts", "bluesky", "jetstream_v1.jsonl").trim().split("\n");
  for (const socket of rig.sockets) for (const line of lines) socket.send(line);
  await eventually(() => rig.parts.posts.recent()).toMatchObject([
    {
      text: "Try RSV for a good time !!",
      created_at: "2026-05-25T14:23:28.757Z",
      url: `https://bsky.app/profile/${did}/post/3mmoojp4cd223`,
      in_reply_to_status_id_str: "bsky:did:plc:j76trmiofvaxxpvx2vnb2vwf/3mmojbrjwbs26",
    },
  ]);
  expect(rig.logLines.join()).not.toContain("damaged");
});
