import { describe, expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import type { CoinQuery } from "../../protocol/market/coin-query";
import { PUMP_PROGRAM } from "../../server/venues/pump/accounts";
import { unreachable } from "../support/in-process-node";
import { capOnChain, scriptLaunch, wallet } from "../support/market";
import { type Rig, startRig } from "../support/rig";

const LAUNCHPADS = ["pump", "bonk", "ray", "believe"] as const;
const filtered = (filters: object) =>
  ({ list: "new", filters: { ...defaultSettings.tokenFilters, ...filters } }) as const;

/** Every answer that a terminal which shows this list for a while would get. */
async function watch(rig: Rig, query: CoinQuery, forMs: number) {
  const answers = [];
  await rig.clock.finish(rig.engine.coinLists.prepare(query));
  for (let waited = 0; waited < forMs; waited += 250) {
    answers.push(rig.engine.coinLists.list(query));
    await rig.clock.advance(250);
  }
  return answers;
}

const listedCap = async (rig: Rig, mint: string) =>
  (await rig.clock.finish(rig.engine.coinLists.index())).find((coin) => coin.mint === mint)?.marketCap;

/** What the node has been asked to report, as a method and the address that it names. */
function noteSubscriptions(rig: Rig) {
  const open = new Set<string>();
  const subscribe = rig.node.subscribe.bind(rig.node);
  rig.node.subscribe = (subscription) => {
    const name = `${subscription.method} ${/\w{32,44}/.exec(JSON.stringify(subscription.params))?.[0]}`;
    const cancel = subscribe(subscription);
    open.add(name);
    return () => (open.delete(name), cancel());
  };
  return open;
}

describe.each(LAUNCHPADS)("a %s coin that is not on screen", (launchpad) => {
  test("joins a list filtered by market cap when it rises, and none of its trades is fetched until then", async () => {
    const rig = await startRig();
    const query = filtered({ marketCap: { min: 20_000, max: null } });
    const launch = scriptLaunch(rig, { launchpad });
    expect((await watch(rig, query, 2_000)).flat()).toEqual([]);
    rig.node.calls = [];
    while (capOnChain(rig, launch.mint) < 25_000) launch.buy(wallet("buyer"), 2);
    launch.endSlot();
    expect((await listedCap(rig, launch.mint))! / capOnChain(rig, launch.mint)).toBeCloseTo(1, 2);
    expect(rig.node.callsOf("getTransaction")).toEqual([]);
    expect((await watch(rig, query, 1_500)).at(-1)).toMatchObject([{ mint: launch.mint }]);
  });

  test("has its present price after it graduates and moves with nobody there", async () => {
    const rig = await startRig();
    const mint = rig.launch({ launchpad });
    await rig.clock.advance(2_000);
    rig.world.drills.graduate({ mint });
    await rig.clock.advance(120_000);
    const nothing = { text: "nothing by this name" };
    for (const percent of [40, -30]) {
      rig.world.drills.move({ mint, percent });
      await watch(rig, nothing, 25_000);
      expect((await listedCap(rig, mint))! / capOnChain(rig, mint)).toBeCloseTo(1, 2);
    }
    expect(rig.engine.coinLists.list({ list: "graduated" })).toMatchObject([{ mint, stage: "graduated" }]);
  });
});

test("someone who comes back is never shown the price from before they left", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await watch(rig, { list: "new" }, 1_000);
  await rig.clock.advance(120_000);
  rig.world.drills.move({ mint, percent: 50 });
  expect(rig.engine.coinLists.list({ list: "new" })).toMatchObject([{ marketCap: null, bondingCurveProgress: null }]);
  expect((await listedCap(rig, mint))! / capOnChain(rig, mint)).toBeCloseTo(1, 2);
});

test.each(["pump", "bonk"] as const)(
  "a %s coin with too few holders stays out, until it has them",
  async (launchpad) => {
    const rig = await startRig();
    const query = filtered({ numberOfHolders: { min: 20, max: null } });
    await watch(rig, query, 500);
    const launch = scriptLaunch(rig, { launchpad });
    launch.buy(launch.creator, 0.1);
    expect((await watch(rig, query, 40_000)).flat()).toEqual([]);
    await rig.clock.advance(60_000);
    expect((await watch(rig, query, 2_000)).flat()).toEqual([]);
    for (let buyer = 0; buyer < 19; buyer++) launch.buy(wallet(`buyer ${buyer}`), 0.01);
    expect((await watch(rig, query, 2_000)).at(-1)).toMatchObject([{ mint: launch.mint, holders: 20 }]);
  },
);

test("a coin that failed a filter long ago is judged again when its price has risen", async () => {
  const rig = await startRig();
  const query = filtered({ numberOfHolders: { min: 5, max: null } });
  const old = scriptLaunch(rig);
  await rig.clock.advance(1_000);
  for (let later = 0; later < 60; later++) scriptLaunch(rig);
  await watch(rig, query, 2_000);
  for (let buyer = 0; buyer < 5; buyer++) old.buy(wallet(`buyer ${buyer}`), 2);
  expect((await watch(rig, query, 3_000)).at(-1)).toMatchObject([{ mint: old.mint, holders: 5 }]);
});

test("trades and pump's curves are heard only while someone looks, and a held coin's trades too", async () => {
  const rig = await startRig();
  const open = noteSubscriptions(rig);
  await rig.restart();
  const [held, other] = [rig.launch(), rig.launch()];
  await rig.buy(held);
  const dear = () =>
    [`logsSubscribe ${held}`, `logsSubscribe ${other}`, `programSubscribe ${PUMP_PROGRAM}`].map((name) =>
      open.has(name),
    );
  expect(dear()).toEqual([false, false, false]);
  await watch(rig, { text: "nothing by this name" }, 1_000);
  expect(dear()).toEqual([true, false, true]);
  await watch(rig, { list: "new" }, 1_000);
  expect(dear()).toEqual([true, true, true]);
  await rig.clock.advance(35_000);
  expect(dear()).toEqual([false, false, false]);
  expect(open.has(`logsSubscribe ${PUMP_PROGRAM}`)).toBe(false);
});

test("a script that asks once about a coin gets its figures", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.clock.advance(60_000);
  await rig.clock.finish(rig.engine.coinLists.complete({ mint }));
  expect(rig.engine.coinLists.list({ mint })).toMatchObject([
    { holders: 13, riskLevel: "medium", marketCap: Math.round(capOnChain(rig, mint)) },
  ]);
});

test("a launch that the node serves late is still found, with the price that it has by then", async () => {
  const rig = await startRig();
  rig.node.intercept = (method, _params, answer) => (method === "getSignaturesForAddress" ? [] : answer());
  const mint = rig.launch({ launchpad: "bonk" });
  await rig.clock.advance(1_000);
  expect(rig.engine.coins.get(mint)).toBeUndefined();
  rig.node.intercept = (_method, _params, answer) => answer();
  await rig.clock.advance(1_500);
  expect((await listedCap(rig, mint))! / capOnChain(rig, mint)).toBeCloseTo(1, 2);
});

test("a launch that could not be read at first is found later, though it never trades again", async () => {
  const rig = await startRig();
  rig.node.intercept = (method, _params, answer) =>
    method === "getSignaturesForAddress" ? Promise.reject(unreachable()) : answer();
  const mint = rig.launch({ launchpad: "believe" });
  await rig.clock.advance(5_000);
  rig.node.intercept = (_method, _params, answer) => answer();
  await rig.clock.advance(10_000);
  expect(rig.engine.coins.get(mint)).toBeDefined();
});

test("a node that lists no transactions is not asked about a busy curve again and again", async () => {
  const rig = await startRig();
  rig.node.intercept = (method, _params, answer) => (method === "getSignaturesForAddress" ? [] : answer());
  const launch = scriptLaunch(rig, { launchpad: "bonk" });
  rig.node.calls = [];
  for (let trade = 0; trade < 30; trade++) {
    launch.buy(wallet("buyer"), 0.01);
    await rig.clock.advance(5_000);
  }
  expect(rig.node.callsOf("getSignaturesForAddress").length).toBeLessThanOrEqual(9);
});

test("a crowd of unknown curves does not hold up a search", async () => {
  const rig = await startRig({ env: { NODE_CREDITS_PER_MONTH: "10m", MARKET_REQUESTS_PER_SECOND: "10" } });
  rig.node.drops = () => true;
  const wanted = rig.launch();
  rig.node.drops = () => false;
  for (let curve = 0; curve < 60; curve++) scriptLaunch(rig, { launchpad: "bonk" });
  await rig.clock.advance(200);
  const askedAt = rig.clock.monotonic();
  await rig.clock.finish(rig.engine.coinResolver.coinAt(wanted));
  expect(rig.clock.monotonic() - askedAt).toBeLessThan(1_000);
  await rig.clock.advance(20_000);
  expect(rig.engine.coins.size).toBe(61);
});

test("with five accounts a call and no stream of curves, the coin on screen keeps its price", async () => {
  const rig = await startRig({ env: { NODE_CREDITS_PER_MONTH: "10m", MARKET_REQUESTS_PER_SECOND: "1" } });
  rig.node.practice.set({ provider: "quicknode-trial", history: false, refuses: ["programSubscribe"] });
  const [{ mint }] = Array.from({ length: 80 }, () => scriptLaunch(rig)) as [ReturnType<typeof scriptLaunch>];
  await watch(rig, { mint }, 40_000);
  const caps = (await watch(rig, { mint }, 40_000)).map(([coin]) => coin!.marketCap);
  expect(new Set(caps)).toEqual(new Set([Math.round(capOnChain(rig, mint))]));
});

describe("a coin that fails a filter never shows", () => {
  const slowly = (rig: Rig) => {
    rig.node.intercept = (_method, _params, answer) =>
      new Promise<void>((go) => rig.clock.after(1_200, go)).then(answer);
  };

  test("while its first trades are being read", async () => {
    const rig = await startRig();
    const query = filtered({ sniperHoldings: { min: null, max: 5 } });
    await watch(rig, query, 500);
    slowly(rig);
    const [sniped, calm] = [scriptLaunch(rig), scriptLaunch(rig)];
    sniped.endSlot();
    sniped.buy(wallet("sniper"), 10);
    sniped.endSlot();
    const seen = (await watch(rig, query, 8_000)).flat();
    expect(new Set(seen.map(({ mint }) => mint))).toEqual(new Set([calm.mint]));
  });

  test("on a node with no history, where its accounts tell its holders", async () => {
    const rig = await startRig();
    rig.node.practice.set({ history: false });
    slowly(rig);
    const [few, many] = [scriptLaunch(rig), scriptLaunch(rig)];
    few.buy(wallet("buyer"), 0.1);
    for (let buyer = 0; buyer < 6; buyer++) many.buy(wallet(`buyer ${buyer}`), 0.1);
    const answers = await watch(rig, filtered({ numberOfHolders: { min: 5, max: null } }), 60_000);
    const lists = answers.map((coins) => coins.map(({ mint }) => mint).join());
    expect(lists.filter((list, at) => list !== lists[at - 1])).toEqual(["", many.mint]);
  });
});

test("of many coins that have risen since they failed a filter, few are read at once", async () => {
  const rig = await startRig();
  const open = noteSubscriptions(rig);
  const risen = Array.from({ length: 30 }, () => scriptLaunch(rig));
  await rig.clock.advance(1_000);
  for (const launch of risen) launch.buy(wallet("buyer"), 10);
  for (let later = 0; later < 60; later++) scriptLaunch(rig);
  await watch(rig, { text: "nothing by this name" }, 1_000);
  rig.engine.coinLists.list(filtered({ numberOfHolders: { min: 5, max: null } }));
  expect(risen.filter(({ mint }) => open.has(`logsSubscribe ${mint}`))).toHaveLength(10);
});
