import { describe, expect, test } from "vitest";
import type { CoinQuery } from "../../protocol/coin-query";
import { defaultSettings } from "../../protocol/settings";
import { PUMP_PROGRAM } from "../../server/venues/pump/accounts";
import { scriptLaunch, wallet } from "../support/market";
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

const capOnChain = ({ world: { floor } }: Rig, mint: string) => floor.state(floor.coins.get(mint)!).price * 1e6 * 150;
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
