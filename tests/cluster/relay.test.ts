import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { Client } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { readConfig } from "../../cli/config";
import { readClusterSettings } from "../../cli/wiring/cluster-settings";
import { startServer } from "../../cli/wiring/server";
import { Envelope, sealTo } from "../../protocol/wallets/envelope";
import { buildApp } from "../../server/api/app";
import { MOST_BACKLOG_BYTES } from "../../server/api/limits";
import { LocalBus } from "../../server/cluster/bus";
import { serveOnBus } from "../../server/cluster/engine-side";
import { connectToAny } from "../../server/cluster/nats-connection";
import { buildRelay } from "../../server/cluster/relay";
import { apiClient, enterPractice } from "../support/api-client";
import { runCommand } from "../support/command";
import { startRig } from "../support/rig";
import { startStack } from "../support/stack";
import { strictLog } from "../support/strict-log";
import { startNats } from "./support/servers";

/** With a small payload limit, and a record of all that crosses. */
async function startOverNats() {
  const nats = await startNats({ maxPayload: "16KB" });
  onTestFinished(() => nats.remove());
  const NATS_URL = nats.urlFor("engine");
  const tap = await connectToAny(readClusterSettings({ NATS_URL }, "api").NATS_URL!);
  onTestFinished(() => tap.close());
  const crossed: Buffer[] = [];
  tap.subscribe("mintwire.>", { callback: (_, { data }) => void crossed.push(Buffer.from(data)) });
  const carrying = async (text: string) => (await tap.flush(), crossed.filter((bytes) => bytes.includes(text)).length);
  const stack = await startStack({ env: { NATS_URL } });
  await expect.poll(async () => (await fetch(`${stack.url}/api/instance`)).status).toBe(200);
  return { ...stack, carrying, client: await enterPractice(stack.url) };
}

test("a wallet's key crosses NATS only sealed, however the route is spelt", async () => {
  const { url, client, carrying } = await startOverNats();
  const { secretKey, publicKey } = Keypair.generate();
  const plain = bs58.encode(secretKey);
  const raw = new Client(url);
  onTestFinished(() => raw.close());
  for (const [path, privateKey, status] of [
    ["/api/wallets", plain, 400],
    ["/api/wallets", JSON.stringify([...secretKey]), 400],
    ["/api/w%61llets?x", plain, 400],
    ["/api/wallets/", plain, 400],
    ["/api/x/../wallets", plain, 404],
    ["/api/x/%2e%2e/wallets", plain, 404],
  ] as const) {
    const headers = { authorization: `Bearer ${client.token}`, "content-type": "application/json" };
    const reply = await raw.request({
      method: "POST",
      path,
      headers,
      body: JSON.stringify({ walletName: "a", privateKey }),
    });
    expect([reply.statusCode, await reply.body.text()], path).toEqual([
      status,
      expect.stringMatching(/sealed|no route/),
    ]);
  }

  const privateKey = await sealTo(await client.get("/wallets/envelope-key"), plain);
  const { body: wallet } = await client.call("POST", "/wallets", { walletName: "Sealed", privateKey });
  expect(wallet.walletAddress).toBe(publicKey.toBase58());
  const exported = (body?: object) => client.call("POST", `/wallets/${wallet.id}/export`, body);
  for (const body of [undefined, {}]) expect((await exported(body)).body.error).toMatch(/only sealed/);
  const envelope = await Envelope.create();
  expect(await envelope.open((await exported({ sealTo: envelope.publicKey })).body.privateKey)).toBe(plain);
  expect([await carrying(privateKey), await carrying(plain)]).toEqual([1, 0]);
});

test("bodies over NATS's limit arrive whole both ways, and a post crosses once for all of a process's sockets", async () => {
  const { url, client, engine, drills, carrying } = await startOverNats();
  const text = `é${randomBytes(25_000).toString("hex")}`;
  await client.call("PUT", "/documents/keymap", { text });
  expect(await client.get("/documents/keymap")).toEqual({ text });
  const picture = randomBytes(2_000_000);
  vi.spyOn(engine.imageCache, "get").mockResolvedValue({ type: "image/png", body: picture });
  const image = await fetch(url + engine.imageLinks.linkTo("https://example.com/a.png"));
  expect(Buffer.from(await image.arrayBuffer()).equals(picture)).toBe(true);
  expect(image.headers.get("cache-control")).toMatch(/max-age/);

  const sockets = await Promise.all([1, 2, 3].map(() => client.socket()));
  for (const socket of sockets) await socket.next("recent_posts");
  drills.post({ text: "crosses-once" });
  for (const socket of sockets) await socket.next("new_post", (post) => post.text === "crosses-once");
  expect(await carrying("crosses-once")).toBe(1);
});

/** An API and an engine on virtual time, over a bus that can hold back what is sent to the engine. */
async function startHeldRelay() {
  const rig = await startRig();
  const { engine, clock } = rig;
  const bus = new LocalBus();
  const line = { held: undefined as (() => void)[] | undefined };
  const publish = bus.publish.bind(bus);
  bus.publish = (subject, message) => {
    if (line.held && subject.startsWith("mintwire.engine")) line.held.push(() => publish(subject, message));
    else publish(subject, message);
  };
  const [app, relay] = [
    await buildApp(engine, { ownNames: "checked already" }),
    await buildRelay({ bus, clock, log: engine.log, publicUrl: undefined }, { ownNames: [], plainKeys: false }),
  ];
  await app.ready();
  const stopEngine = serveOnBus(app, engine, bus, 1);
  const url = await relay.listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(async () => (stopEngine(), void (await Promise.all([relay.close(), app.close()]))));
  const client = apiClient(url, (await engine.sessions.begin(rig.userId)).accessToken);
  const socket = await client.socket();
  await socket.next("recent_orders");
  const order = (tradeId: string) => ({ tradeId, side: "buy", tokenAddress: rig.launch() });
  return { rig, relay, line, stopEngine, client, socket, order };
}

test("an order that is on its way when the engine goes is called uncertain, and the next is refused", async () => {
  const { line, stopEngine, client, socket, order } = await startHeldRelay();
  line.held = [];
  const [placing, reading] = [client.call("POST", "/orders", order("a")), client.call("GET", "/orders")];
  socket.send("trade", order("b"));
  await expect.poll(() => line.held).toHaveLength(3);
  stopEngine();
  expect(await placing).toMatchObject({ status: 504, body: { code: "service.uncertain" } });
  expect(await reading).toMatchObject({ status: 503, body: { code: "service.unavailable", outage: "engine" } });
  expect(await socket.next("outage")).toEqual({ outage: "engine" });
  socket.send("trade", order("c"));
  expect(await socket.next("trade_response")).toMatchObject({ tradeId: "c", code: "service.unavailable" });
});

test("an order that was held up for long on its way is not placed, though the date was set back", async () => {
  const { rig, line, client, socket, order } = await startHeldRelay();
  const held = (line.held = []) as (() => void)[];
  const [placing, closed] = [client.call("POST", "/orders", order("a")), once(socket.socket, "close")];
  socket.send("trade", order("b"));
  await expect.poll(() => held).toHaveLength(2);
  line.held = undefined;
  rig.clock.setBack(3_600_000);
  rig.clock.jump(11_000);
  for (const deliver of held) deliver();
  expect((await placing).body.error).toMatch(/too late/);
  await closed;
  await rig.clock.advance(1_000);
  expect(await client.get("/orders")).toEqual([]);
});

test("the engine sees the caller's own address, and cookies go both ways", async () => {
  const { relay } = await startHeldRelay();
  const enter = (remoteAddress: string) => relay.inject({ method: "POST", url: "/api/auth/practice", remoteAddress });
  expect((await enter("192.0.2.7")).statusCode).toBe(403);
  const { name, value } = (await enter("127.0.0.1")).cookies[0]!;
  expect((await relay.inject({ url: "/api/auth/refresh", cookies: { [name]: value } })).statusCode).toBe(200);
});

test("a process that is set up unsafely or wrongly says why, and does not start", async () => {
  const [nats, open] = [await startNats(), await startNats({ open: true })];
  onTestFinished(async () => void (await Promise.all([nats.remove(), open.remove()])));
  const NATS_URL = nats.urlFor("api");
  for (const [env, role, cause] of [
    [{ NATS_URL, MASTER_KEY: "any" }, "api", /must not hold the master key/],
    [{ NATS_URL: NATS_URL.replace(/\/\/.*@/, "//") }, "api", /NATS_URL must hold credentials/],
    [{}, "api", /needs NATS_URL/],
    [{ NATS_URL }, "engine", /needs DATABASE_URL/],
    [{ DATABASE_URL: "mysql://a:secret@localhost/b" }, undefined, /^DATABASE_URL must be like postgres:/],
  ] as const)
    expect(() => readClusterSettings(env, role)).toThrow(cause);
  for (const [url, cause] of [
    [NATS_URL.replace("only-for", "wrong-for"), "refused the credentials"],
    [open.urlFor("api"), "lets anyone in"],
  ] as const) {
    const { status, stderr } = runCommand(["--live", "--role", "api"], { NATS_URL: url, PORT: "0" });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(cause) });
  }

  const { env } = (await startStack()).config;
  const standBy = (change: object) => startServer(readConfig({ ...env, ...change }, "live"), strictLog());
  await expect(standBy({ MASTER_KEY: randomBytes(32).toString("base64") })).rejects.toThrow(/is not the key/);
  await expect(standBy({ MASTER_KEY: undefined })).rejects.toThrow(/set MASTER_KEY/);
  await expect(standBy({ DATABASE_URL: env.DATABASE_URL!.replace("only-for", "x") })).rejects.toThrow(/password/);
});

test("a client that stops reading is dropped before its backlog passes the limit, and the others go on", async () => {
  const { url, engine, logLines } = await startStack();
  const client = await enterPractice(url);
  const [slow, quick] = [await client.socket(), await client.socket()];
  slow.socket.pause();
  const dropped = () => logLines.filter((line) => line.includes("backlogBytes")).map((line) => JSON.parse(line));
  for (let sent = 0; dropped().length === 0; sent++) {
    expect(sent).toBeLessThan(200);
    engine.posts.deleted.emit(["1".repeat(200_000)]);
    await quick.next("posts_deleted");
  }
  expect(dropped()).toHaveLength(1);
  expect(dropped()[0].backlogBytes).toBeLessThanOrEqual(MOST_BACKLOG_BYTES);
  slow.socket.resume();
  expect((await once(slow.socket, "close"))[0]).toBe(1006);
  quick.send("ping", { sentAt: 1 });
  await quick.next("pong");
});
