import { expect, test } from "vitest";
import { curveOf } from "../../practice/programs/pump/curve-account";
import { alertRequestSchema } from "../../protocol/trading/coin-alert";
import { stop } from "../automation/levels";
import { addPaperWallet } from "../paper/support";
import { unreachable } from "../support/in-process-node";
import { leaveAllowance } from "../support/market";
import { outsider } from "../support/outsider";
import { SOL, startRig } from "../support/rig";

async function start(overrides = {}) {
  const rig = await startRig(overrides);
  const { userId, clock, world } = rig;
  const { mint, creator } = world.drills.launch({ symbol: "PEPE" });
  const list = () => rig.engine.coinAlerts.viewOf(userId).alerts;
  return {
    ...{ rig, mint, creator, list },
    set: (id: string, more: object) =>
      rig.engine.coinAlerts.place(userId, alertRequestSchema.parse({ id, tokenAddress: mint, ...more })),
    statuses: () => Object.fromEntries(list().map(({ id, status, blind }) => [id, blind ?? status])),
    /** Oldest first. */
    told: async (kind = "alert") =>
      (await rig.engine.inbox.list(userId)).filter((entry) => entry.kind === kind).reverse(),
    async move(percent: number, thenMs = 500) {
      world.drills.move({ mint, percent });
      await clock.advance(thenMs);
    },
    sells: (trader = creator) => world.drills.trade({ mint, side: "sell", trader }),
    rows: () => rig.db.selectFrom("coin_alerts").select("id").execute(),
  };
}
const titles = (entries) => entries.map(({ title }) => title);
const moveOf = (percent: number) => ({ on: "move", percent });

test("each alert on a coin that is not held fires once, across restarts, and names its namesake", async () => {
  const { rig, mint, set, statuses, told, move, sells } = await start();
  rig.launch({ name: "Another" });
  const { currentMarketCapUsd: now, condition } = await set("fall", moveOf(-20));
  expect(condition).toMatchObject({ direction: "below", marketCapUsd: expect.closeTo(now! * 0.8, -1) });
  await set("rise", { on: "marketCap", marketCapUsd: 30_000 });
  await set("dev", { on: "developerSold" });
  await set("pool", { on: "migration" });
  await move(-15);
  await rig.restart();
  await rig.clock.advance(4_000);
  expect(new Set(Object.values(statuses()))).toEqual(new Set(["waiting"]));

  await move(-10);
  expect(await told()).toMatchObject([
    {
      title: expect.stringMatching(/^PEPE \(.+\) fell past \$[\d,]+$/),
      body: expect.stringMatching(/^Its market cap is \$/),
      mint,
      read: false,
    },
  ]);
  await rig.restart(async () => void sells());
  await rig.clock.advance(3_000);
  rig.world.drills.graduate({ mint });
  await rig.clock.advance(4_000);
  await rig.restart();
  await rig.clock.advance(3_000);
  expect(statuses()).toEqual({ fall: "fired", rise: "fired", dev: "fired", pool: "fired" });
  expect(
    titles(await told())
      .map((title) => title.replace(/ \(.*\)/, ""))
      .slice(1)
      .sort(),
  ).toEqual(["PEPE has migrated", "PEPE rose past $30,000", "The developer sold PEPE"]);
  expect(await rig.engine.inbox.latestAlert(rig.userId)).toEqual((await told()).at(-1));
  await expect(set("late", { on: "migration" })).rejects.toThrow(/not on a curve/);
});

test("an engine that dies before storing that an alert fired does not tell of it twice", async () => {
  const { rig, mint, set, list, statuses, told, move } = await start();
  await rig.buy(mint);
  await set("fall", moveOf(-20));
  await rig.clock.advance(3_000);
  const stored = await rig.db.selectFrom("coin_alerts").selectAll().execute();
  await move(-55);
  await rig.restart(async () => {
    await rig.db.deleteFrom("coin_alerts").execute();
    await rig.db.insertInto("coin_alerts").values(stored).execute();
  });
  expect(list().map(({ status }) => status)).not.toContain("fired");
  await rig.clock.advance(3_000);
  expect([statuses(), (await told()).length]).toEqual([{ fall: "fired" }, 2]);
});

test("alerts end, are bounded, and are refused with the cause", async () => {
  const { rig, set, statuses, told, move, rows } = await start();
  const first = await set("short", { ...moveOf(10), expiresInSeconds: 2 });
  expect(await set("short", { ...moveOf(10), expiresInSeconds: 2 })).toEqual(first);
  await expect(set("short", moveOf(11))).rejects.toMatchObject({ code: "alert.conflict" });
  await expect(set("usdc", { ...moveOf(10), tokenAddress: rig.launch({ kind: "usdc" }) })).rejects.toThrow(
    /trades for SOL/,
  );
  await set("cancelled", moveOf(10));
  await rig.engine.coinAlerts.cancel(rig.userId, "cancelled");
  await rig.clock.advance(3_000);
  await move(20);
  expect([statuses(), await told()]).toEqual([{ short: "expired", cancelled: "cancelled" }, []]);

  for (let n = 0; n < 30; n++) await set(`many${n}`, moveOf(10));
  await expect(set("more", moveOf(10))).rejects.toThrow("You already have 30 alerts.");
  await move(20);
  await set("more", moveOf(10));
  await rig.clock.advance(3_000);
  expect(await rows()).toHaveLength(21);
});

test("a row that cannot be read is reported, and the other alerts go on", async () => {
  const { rig, set, statuses, told } = await start();
  for (const id of ["damaged", "whole"]) await set(id, moveOf(10));
  await rig.restart(
    async () =>
      void (await rig.db.updateTable("coin_alerts").set({ terms: "{" }).where("id", "=", "damaged").execute()),
  );
  expect([statuses(), titles(await told("warning"))]).toEqual([
    { whole: "waiting" },
    [expect.stringContaining("was lost")],
  ]);
});

test("an alert says that it is blind while the node is silent, and fires when it can see", async () => {
  const { rig, set, statuses, told, move } = await start();
  await set("rise", moveOf(10));
  await set("dev", { on: "developerSold" });
  await rig.clock.advance(2_000);
  rig.node.drops = () => true;
  rig.node.intercept = () => Promise.reject(unreachable());
  await move(20, 22_000);
  expect([statuses(), await told()]).toEqual([
    { rise: expect.stringContaining("out of date"), dev: expect.stringContaining("not been read") },
    [],
  ]);
  rig.node.drops = () => false;
  rig.node.intercept = (_method, _params, answer) => answer();
  await rig.clock.advance(8_000);
  expect(statuses()).toEqual({ rise: "fired", dev: "waiting" });
});

test("a coin that is not held stays off the stops' socket, and gives way to the node budget", async () => {
  const market = { subscribe: (wanted) => subscribe(wanted), restart() {} };
  let subscribe = () => () => {};
  const { rig, mint, set, statuses, told, move } = await start({
    env: { NODE_CREDITS_PER_MONTH: "320k" },
    marketSubscriptions: market,
  });
  const onMarketSocket = new Set();
  subscribe = (wanted) => {
    const cancel = rig.node.subscribe(wanted);
    onMarketSocket.add(wanted.params[0]);
    return () => (onMarketSocket.delete(wanted.params[0]), cancel());
  };
  await rig.restart();
  await rig.clock.advance(1_500);
  const held = rig.launch();
  await rig.buy(held);
  await set("other", moveOf(10));
  await set("held", { ...moveOf(10), tokenAddress: held });
  await rig.clock.advance(1_000);
  expect([mint, held].map((coin) => onMarketSocket.has(curveOf(coin)))).toEqual([true, false]);
  expect(rig.engine.prices.peek(mint)).toBeUndefined();

  expect(await leaveAllowance(rig, 0.03)).toContain("listPrices");
  rig.world.drills.move({ mint: held, percent: 20 });
  await move(20, 63_000);
  expect(statuses()).toMatchObject({ held: "fired", other: expect.stringContaining("node budget") });
  expect(onMarketSocket.has(curveOf(mint))).toBe(false);
  expect(titles(await told("warning"))).toEqual(["Some of your alerts are blind"]);

  rig.clock.jump(3 * 3_600_000);
  await rig.clock.advance(65_000);
  expect(statuses()).toEqual({ held: "fired", other: "fired" });
});

test("a holding's slow fall is told once, for all of its wallets and across a restart", async () => {
  const { rig, mint, told, move, rows } = await start();
  await move(300);
  const walletId = rig.engine.wallets.of(rig.userId)[1]!.id;
  await rig.buy(mint, SOL / 10n, { exits: stop(95) });
  await rig.buy(mint, SOL / 10n, { walletId });
  for (let step = 1; step <= 8; step++) {
    await move(-19.3);
    if (step === 2 || step === 5) await rig.restart();
  }
  await rig.clock.advance(2_000);
  expect(await told()).toMatchObject([
    {
      title: "PEPE has crashed",
      body: expect.stringMatching(/^It is 58% below its peak\. Its market cap went from \$[\d,]+ to/),
    },
  ]);
  await rig.sell(mint, 100);
  await rig.sell(mint, 100, { walletId });
  await rig.clock.advance(3_000);
  expect([await rows(), rig.engine.coinAlerts.runner.all()]).toEqual([[], []]);
});

test("a holder hears of the developer's first sale once, for four calls, and junk has no alerts", async () => {
  const { rig, mint, set, told, sells, creator } = await start();
  const watch = (developerSold: boolean) =>
    rig.engine.settings.change(rig.userId, { holdingAlerts: { developerSold } });
  async function callsIn(ms: number) {
    rig.node.calls = [];
    await rig.clock.advance(ms);
    return rig.node.calls.map(({ method }) => method).filter((method) => method !== "getLatestBlockhash");
  }
  await watch(false);
  outsider(rig).give(rig.launch({ symbol: "JUNK" }), 5_000_000n);
  await rig.buy(mint);
  await rig.clock.advance(90_000);
  expect(rig.engine.coinAlerts.runner.all().map((alert) => alert.mint)).toEqual([mint, mint]);
  const usual = await callsIn(60_000);
  await watch(true);
  const first = await callsIn(60_000);
  expect([first.length - usual.length, await callsIn(60_000)]).toEqual([4, usual]);

  await set("too", { on: "developerSold" });
  await rig.clock.advance(500);
  sells();
  await rig.clock.advance(1_000);
  await rig.restart();
  rig.world.drills.trade({ mint, side: "buy", trader: creator });
  sells();
  await rig.clock.advance(3_000);
  expect(titles(await told())).toEqual(["The developer sold PEPE"]);
});

test("the settings turn a holding's alerts off, and size the crash", async () => {
  const { rig, mint, told, move, sells } = await start();
  const choose = (holdingAlerts: object) => rig.engine.settings.change(rig.userId, { holdingAlerts });
  await move(100);
  await rig.buy(mint);
  await choose({ developerSold: false, crash: false });
  sells();
  await move(-55, 2_000);
  expect(await told()).toEqual([]);
  await choose({ crash: true, crashPercent: 20 });
  await move(200);
  await move(-21);
  expect(titles(await told())).toEqual(["PEPE has crashed"]);
  await expect(choose({ crashPercent: 5 })).rejects.toThrow(/from 10 to 95/);
});

test("a paper holding counts the developer's sales from its buy, for its alert and its exit", async () => {
  const { rig, mint, creator, told, sells } = await start();
  const { id: walletId } = await addPaperWallet(rig);
  sells();
  rig.world.drills.trade({ mint, side: "buy", trader: creator });
  await rig.clock.advance(1_000);
  await rig.buy(mint, SOL / 10n, { walletId, exits: { creator_sell_percentage: 100 } });
  await rig.clock.advance(5_000);
  expect([await told(), rig.positions().length]).toEqual([[], 1]);
  sells();
  await rig.clock.advance(5_000);
  expect([titles(await told()), rig.positions()]).toEqual([["Paper: The developer sold PEPE"], []]);
});

test("an alert on a coin that a real wallet holds too is not marked as paper", async () => {
  const { rig, mint, told, move } = await start();
  await (await addPaperWallet(rig)).buy(mint);
  await rig.buy(mint);
  await move(200);
  await move(-70);
  expect(titles(await told())).toEqual(["PEPE has crashed"]);
});
