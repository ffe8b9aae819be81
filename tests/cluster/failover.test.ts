import { randomBytes } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { expect, onTestFinished, test } from "vitest";
import { drillAuthor } from "../../practice/social/cast";
import type { Outage } from "../../protocol/instance/outage";
import { sealTo } from "../../protocol/wallets/envelope";
import { apiClient, callJson } from "../support/api-client";
import { startCommand } from "../support/command";
import { startNet } from "../support/stack";
import { tempFolder } from "../support/temp-folder";
import { OrderStream, STREAMED_LAMPORTS } from "./support/order-stream";
import { startNats, startPostgres } from "./support/servers";

const STOP_WITHIN_MS = 10_000;
const until = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000, interval: 50 });

async function startProcess(role: "api" | "engine", env: Record<string, string>) {
  const folder = tempFolder();
  const ready = role === "api" ? /Open (\S+)\n/ : /holds the lease/;
  const running = await startCommand(["--live", "--role", role], { DATA_DIR: folder.path, ...env }, ready);
  onTestFinished(() => running.stop("SIGKILL").then(folder.remove));
  const state = () =>
    running
      .output()
      .match(/this engine is (no longer )?active|standing by/g)
      ?.at(-1);
  return { ...running, url: running.match[1]!, state };
}

test("orders, withdrawals, stops and rules come through a killed engine, a frozen one, and a restart of each server", async () => {
  const [net, postgres, nats] = await Promise.all([startNet(), startPostgres(), startNats()]);
  onTestFinished(async () => void (await Promise.all([postgres.remove(), nats.remove()])));
  const { chain, floor, drills } = net.world;
  const MASTER_KEY = randomBytes(32).toString("base64");
  const startEngine = () =>
    startProcess("engine", { ...net.env, MASTER_KEY, DATABASE_URL: postgres.url, NATS_URL: nats.urlFor("engine") });
  const startApi = (PORT = "0") => startProcess("api", { PORT, NATS_URL: nats.urlFor("api") });
  const [apis, engines] = await Promise.all([
    Promise.all([startApi(), startApi()]),
    Promise.all([startEngine(), startEngine()]),
  ]);
  /** The active engine and the standby, once there is one of each. */
  async function roles() {
    await until(() => engines.map(({ state }) => state()).sort()).toEqual(["standing by", "this engine is active"]);
    return engines[0].state() === "standing by" ? ([engines[1], engines[0]] as const) : engines;
  }
  const serving = () =>
    until(() => Promise.all(apis.map(async ({ url }) => (await fetch(`${url}/api/instance`)).ok))).toEqual([
      true,
      true,
    ]);

  // No request goes to the process that served the one before it.
  const [first] = await roles();
  await serving();
  await until(first.output).toMatch(/owner=\S+\n/);
  const token = /owner=(\S+)/.exec(first.output())![1];
  const { accessToken } = (await callJson(`${apis[0].url}/api/auth/owner`, "POST", { token })).body.user;
  const [one, other] = [apiClient(apis[0].url, accessToken), apiClient(apis[1].url, accessToken)];
  const { secretKey, publicKey } = Keypair.generate();
  const address = publicKey.toBase58();
  chain.fund(address, 100_000_000_000n);
  const privateKey = await sealTo(await other.get("/wallets/envelope-key"), bs58.encode(secretKey));
  const addWallet = (privateKey: string) => one.call("POST", "/wallets", { walletName: "Main", privateKey });
  expect((await addWallet(bs58.encode(secretKey))).body.error).toMatch(/only as a JWE/);
  const { id: walletId } = (await addWallet(privateKey)).body;

  const held = (mint: string) => floor.holding(floor.coins.get(mint)!, address);
  const launch = (symbol: string) => drills.launch({ symbol }).mint;
  const [streamed, ...stopped] = [
    launch("FLOW"),
    launch("KILL"),
    launch("ICE"),
    launch("BASE"),
    launch("BUS"),
  ] as const;
  // The price stays under each stop, so one that a later engine fired again would have something left to sell.
  const exits = { sl_trigger_percentage: 20, sl_sell_percentage: 50 };
  const socket = await other.socket();
  for (const mint of stopped)
    expect(await socket.trade({ side: "buy", tokenAddress: mint, exits })).toMatchObject({ status: "filled" });
  const bought = new Map(stopped.map((mint) => [mint, held(mint)]));

  const addPaper = (more = {}) =>
    one.call("POST", "/wallets", { walletName: "Paper", paper: true, balanceSol: 5, ...more });
  expect((await addPaper({ privateKey: bs58.encode(secretKey) })).body.error).toMatch(/only as a JWE/);
  const paper = (await addPaper()).body;
  const paperBuy = await socket.trade({ side: "buy", tokenAddress: stopped[0], walletId: paper.id, exits });
  expect([paper, paperBuy]).toMatchObject([{ paper: true }, { status: "filled" }]);
  const paperHeld = async () =>
    BigInt((await one.get("/positions")).find((position) => position.walletId === paper.id).balanceRaw);
  const paperBought = await paperHeld();

  // Its max leaves room for a second buy, so only its memory of the coin can hold that back.
  const posted = launch("POST");
  const rule = { id: "across", line: `when @${drillAuthor.handle} ca buy 0.01 max 3`, walletId };
  await until(async () => (await one.call("POST", "/automations/rules", rule)).body).toMatchObject({ blind: null });
  const matches = () => other.get(`/automations/rules/${rule.id}/matches`);
  /** Posts the coin until the rule answers that it has placed that buy. It may place it first. */
  async function ruleRemembers() {
    const postIds: string[] = [];
    const reasons = async () => {
      postIds.push(drills.post({ text: posted }).postId);
      return (await matches()).flatMap(({ postId, reason }) => (postIds.includes(postId) ? reason : []));
    };
    await expect
      .poll(reasons, { timeout: 60_000, interval: 500 })
      .toContain("The rule has already placed a buy of this coin.");
  }

  const to = Keypair.generate().publicKey.toBase58();
  const stream = new OrderStream([one, other], { mint: streamed, walletId, to });
  onTestFinished(() => stream.stop());
  /** New orders are taken again through both processes, by REST and by socket. */
  async function flowing() {
    stream.watchAfresh();
    await until(() => stream.stalled.size).toBe(0);
  }
  async function crossStop(mint: string, during: string, meanwhile = async () => {}) {
    const crossedAt = performance.now();
    drills.move({ mint, percent: -35 });
    await meanwhile();
    await until(() => held(mint)).toBeLessThan(bought.get(mint)!);
    const tookMs = Math.round(performance.now() - crossedAt);
    console.log(`A stop that was crossed ${during} was sold on chain after ${tookMs} ms.`);
    expect(tookMs).toBeLessThan(STOP_WITHIN_MS);
  }
  async function away(
    outage: Outage,
    server: typeof nats | typeof postgres,
    signal: NodeJS.Signals,
    bringBack: () => Promise<void>,
  ) {
    const watcher = await one.socket();
    await watcher.next("recent_orders");
    await server.stop(signal);
    await watcher.next("outage", (data) => data.outage === outage);
    const refused = { status: 503, body: { code: "service.unavailable", outage } };
    await until(() => other.call("GET", "/auth/refresh?optional=true")).toMatchObject(refused);
    watcher.send("trade", { tradeId: outage, side: "buy", tokenAddress: streamed });
    expect(await watcher.next("trade_response")).toMatchObject({ success: false, code: "service.unavailable" });
    stream.refused.add(outage);
    await bringBack();
    await flowing();
  }
  await flowing();

  const [killed] = await roles();
  // The engine dies around its buy, and the next one is sent the same post as it catches up.
  drills.post({ text: posted });
  await pause(100);
  await killed.stop("SIGKILL");
  await crossStop(stopped[0], "as the engine was killed");
  engines[engines.indexOf(killed)] = await startEngine();
  await flowing();
  await until(paperHeld).toBeLessThan(paperBought);
  await ruleRemembers();

  const [frozen] = await roles();
  frozen.child.kill("SIGSTOP");
  await crossStop(stopped[1], "as the engine froze");
  await flowing();
  frozen.child.kill("SIGCONT");
  expect((await roles())[1]).toBe(frozen);
  await flowing();
  await ruleRemembers();

  // SIGQUIT is PostgreSQL's crash, with recovery from its log.
  await away("database", postgres, "SIGQUIT", () =>
    crossStop(stopped[2], "just before PostgreSQL restarted", postgres.start),
  );
  await roles();
  await away("nats", nats, "SIGKILL", () => crossStop(stopped[3], "while NATS was away").then(nats.start));
  for (const [at, api] of apis.entries()) {
    await api.stop(at === 0 ? "SIGKILL" : "SIGTERM");
    apis[at] = await startApi(new URL(api.url).port);
    await flowing();
  }
  await stream.stop();
  await serving();

  const ordersNow = async () => (await Promise.all(["/orders?limit=10000", "/withdrawals"].map(one.get))).flat();
  await until(async () => (await ordersNow()).filter(({ status }) => status === "pending")).toEqual([]);
  // Time for a second transaction to land, if one was sent.
  await pause(1_000);
  const everyOrder = await ordersNow();
  const orders = everyOrder.filter((order) => !order.paper);
  const truthOf = (signature: string | null) => {
    const record = signature === null ? undefined : chain.record(signature);
    return record ? (record.meta.err ? "failed" : "filled") : signature ? "expired" : "refused";
  };
  expect(orders.map(({ status }) => status)).toEqual(orders.map(({ signature }) => truthOf(signature)));
  const byId = new Map(orders.map((order) => [order.tradeId ?? order.withdrawalId, order]));
  for (const [tradeId, signature] of stream.accepted) expect(byId.get(tradeId), tradeId).toMatchObject({ signature });
  for (const tradeId of stream.refused) expect(byId.get(tradeId)?.signature ?? null, tradeId).toBeNull();

  const signatures = new Set(orders.map(({ signature }) => signature));
  const swaps = chain
    .recordsMentioning(address)
    .filter(({ meta }) => /Instruction: (Buy|Sell)/.test(meta.logMessages.join()));
  expect(swaps.filter(({ transaction }) => !signatures.has(transaction.signatures[0]))).toEqual([]);
  const filled = orders.filter(({ status }) => status === "filled");
  const withdrawn = filled.filter(({ withdrawalId }) => withdrawalId).length;
  expect(swaps.filter(({ meta }) => !meta.err)).toHaveLength(filled.length - withdrawn);
  expect(chain.get(to)?.lamports).toBe(BigInt(withdrawn) * STREAMED_LAMPORTS);
  expect(
    filled
      .filter(({ origin }) => origin === "exit")
      .map(({ mint }) => mint)
      .sort(),
  ).toEqual([...stopped].sort());
  for (const [mint, tokens] of bought) expect(held(mint)).toBe(tokens - tokens / 2n);
  const ruleBuys = orders.filter(({ mint }) => mint === posted);
  expect(ruleBuys).toMatchObject([{ origin: "rule" }]);
  const boughtByRule = (await matches()).filter(({ outcome }) => outcome === "bought");
  expect(boughtByRule).toHaveLength(held(posted) > 0n ? 1 : 0);
  expect(
    everyOrder.filter((order) => order.paper && order.origin === "exit" && order.status === "filled"),
  ).toHaveLength(1);
  expect(await paperHeld()).toBe(paperBought - paperBought / 2n);
  const positions = await other.get("/positions");
  for (const mint of [streamed, ...stopped])
    expect(positions).toContainEqual(
      expect.objectContaining({ mint, balanceRaw: String(held(mint)), unknownCostRaw: "0" }),
    );
  expect(stream.unanswered).toBeGreaterThan(0);
  console.log(
    `${filled.length} orders filled, ${withdrawn} of them withdrawals, and ${stream.refused.size} were refused. ${stream.unanswered} had no answer at first, and were sent again.`,
  );
}, 300_000);
