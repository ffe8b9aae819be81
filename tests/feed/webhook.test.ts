import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { authors } from "../../practice/social/cast";
import { postUrl } from "../../practice/social/x-network";
import { eventually, startSocial } from "./support/social-rig";

const SECRET = "a-made-up-shared-secret";
const MINT = "So11111111111111111111111111111111111111112";
const post = (text: string, more = {}) => ({ url: "https://example.com/1", text, author: { handle: "desk" }, ...more });

async function setUp(settings = {}) {
  const rig = await (await startSocial({ POST_SOURCES: "webhook", WEBHOOK_SECRET: SECRET, ...settings })).start();
  /** Returns a way to send it, so that the same request can be sent twice. */
  function sign(delivery: object | string, { secret = SECRET, at = rig.clock.now() } = {}) {
    const body = typeof delivery === "string" ? delivery : JSON.stringify(delivery);
    const timestamp = String(Math.floor(at / 1_000));
    const signature = `sha256=${createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex")}`;
    return (changed: { body?: string; timestamp?: string } = {}) =>
      rig.parts.postWebhook!.receive(Buffer.from(changed.body ?? body), changed.timestamp ?? timestamp, signature);
  }
  return { rig, sign, send: (delivery: object | string) => sign(delivery)() };
}

test("only a fresh, signed and whole delivery is taken, and only once", async () => {
  const { rig, sign, send } = await setUp();
  await rig.clock.advance(600_000);
  const [delivery, now] = [{ posts: [post("hello")] }, rig.clock.now()];
  expect(sign(delivery, { secret: "another" })).toThrow("does not match");
  expect(() => sign(delivery)({ body: "{}" })).toThrow("does not match");
  expect(() => sign(delivery)({ timestamp: String(now / 1_000 + 1) })).toThrow("does not match");
  expect(() => sign(delivery)({ timestamp: String(now) })).toThrow("Unix seconds");
  for (const at of [now - 301_000, now + 301_000]) expect(sign(delivery, { at })).toThrow("five minutes");
  expect(sign("{")).toThrow("not JSON");
  expect(sign(post("sent bare"))).toThrow("Unrecognized keys");
  expect(sign({ posts: [post("fine"), post("bad", { url: "javascript:alert(1)" })] })).toThrow("posts.1.url");
  expect([rig.texts(), rig.status("webhook").state]).toEqual([[], "down"]);

  const again = sign(delivery);
  expect([again(), again()]).toEqual([
    { posts: 1, deleted: 0, repeat: false },
    { posts: 0, deleted: 0, repeat: true },
  ]);
  await rig.clock.advance(2_000);
  await rig.start();
  expect(again).toThrow("before this server started");
  expect(send(`\ufeff${JSON.stringify(delivery)}\r\n`).posts).toBe(1);
});

test("a delivery is taken after the date is set back to before the start", async () => {
  const { rig, send } = await setUp();
  rig.clock.setBack(3_600_000);
  expect(send({ posts: [post("hello")] }).posts).toBe(1);
});

test("posts are marked up, edited and deleted by their link, and a heartbeat keeps the source alive", async () => {
  const { rig, send } = await setUp();
  const at = (ms: number) => new Date(rig.clock.now() + ms).toISOString();
  send({ posts: [post("🦦 $OTTER #new, see https://example.com/a.", { createdAt: at(-250), images: null })] });
  expect(rig.arrived[0]).toMatchObject({
    user: { network: "web", follower_count: null },
    entities: { symbols: [{ indices: [2, 8] }], hashtags: [{ text: "new" }], urls: [{ url: "https://example.com/a" }] },
  });
  send({ posts: [post("shorter", { editedAt: at(0) })] });
  expect([rig.texts(), rig.arrived.length, rig.status("webhook").delayMs]).toEqual([["shorter"], 1, 250]);
  send({ deleted: ["https://example.com/1"] });
  expect(rig.texts()).toEqual([]);

  for (const heartbeat of ["{}", ""]) {
    await rig.clock.advance(119_000);
    send(heartbeat);
  }
  expect(rig.states).toEqual(["webhook idle", "webhook connected"]);
  await rig.clock.advance(120_000);
  send({});
  expect(rig.states.slice(2)).toEqual(["webhook down", "webhook connected"]);
});

test("a post that a faster feed relays is one with X's own copy, and can be a Believe launch", async () => {
  const author = authors[0]!;
  const { rig, send } = await setUp({ POST_SOURCES: "webhook,x-stream", BELIEVE_HANDLE: "mintbot" });
  await rig.until("x-stream", "connected");
  const text = "@mintbot $OTTER + Otter Club";
  const url = postUrl(rig.post({ author, text, pictureSeeds: [1] }));
  send({ posts: [{ url: `${url.replace("x.com", "twitter.com")}?s=20`, text, author: { handle: author.handle } }] });
  await eventually(() => rig.updated).toMatchObject([{ mediaDetails: [{}], user: { follower_count: 250_000 } }]);

  const answer = (link: string) =>
    post(`https://believe.app/coin/${MINT}`, { url: link, replyTo: url, author: { handle: "mintbot" } });
  send({ posts: [answer("https://example.com/namesake"), answer("https://x.com/mintbot/status/5")] });
  expect(rig.arrived.map(({ source, user, token }) => [source, user.screen_name, token?.mint])).toEqual([
    ["believe", author.handle, undefined],
    ["other", "mintbot", undefined],
    ["believe", author.handle, MINT],
  ]);
});
