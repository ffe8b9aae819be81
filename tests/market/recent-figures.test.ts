import { describe, expect, test } from "vitest";
import { BUDGETS, capOnChain, cardOf, duringOutage, scriptLaunch, shownCard, wallet } from "../support/market";
import { type Rig, startRig } from "../support/rig";

const UNKNOWN_FLOW = { netInflow30s: null, buys30s: null, sells30s: null };
const changeBetween = (before: number, after: number) => expect.closeTo((after / before - 1) * 100, 0);
/** As a list beside others shows it when its trades are not followed. */
const unfollowed = (rig: Rig) => rig.engine.coinLists.listUnfollowed({ list: "new" })[0]!;

describe.each(BUDGETS)("the last 30 s, %s", (_, limit) => {
  test("begin at the launch, and then leave old trades behind", async () => {
    const rig = await startRig(limit);
    const launch = scriptLaunch(rig);
    const opening = capOnChain(rig, launch.mint);
    launch.buy(wallet("a"), 2.025);
    launch.buy(wallet("b"), 1.0125);
    launch.endSlot();
    const early = capOnChain(rig, launch.mint);
    // Three SOL reach the curve, after fees of 1.25%, at $150.
    expect(await shownCard(rig, launch.mint, 20_000)).toMatchObject({
      change30s: changeBetween(opening, early),
      netInflow30s: 450,
      buys30s: 2,
      sells30s: 0,
      liquidity: 450,
    });

    launch.sell(wallet("b"));
    launch.endSlot();
    const late = capOnChain(rig, launch.mint);
    const { sparkline, ...figures } = await shownCard(rig, launch.mint, 15_000);
    expect(figures).toMatchObject({
      change30s: changeBetween(early, late),
      netInflow30s: -150,
      buys30s: 0,
      sells30s: 1,
      liquidity: 300,
    });
    expect([...new Set(sparkline)]).toEqual([opening, early, late].map((cap) => Number(cap.toPrecision(3))));

    const quiet = await shownCard(rig, launch.mint, 20_000);
    expect(quiet).toMatchObject({ change30s: 0, netInflow30s: 0, buys30s: 0, sells30s: 0 });
  });
});

test("a coin that is not followed has a change from its curve, but no flow", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const look = async (seconds: number) => {
    for (let passed = 0; passed < seconds; passed += 5) {
      rig.engine.coinLists.followAmong([], []);
      await rig.clock.advance(5_000);
    }
    return unfollowed(rig);
  };
  await rig.clock.advance(20_000);
  // Nobody heard what its price did before someone came to look.
  expect(await look(10)).toMatchObject({ marketCap: expect.any(Number), change30s: null });
  await look(25);
  rig.world.drills.move({ mint, percent: 20 });
  expect(await look(5)).toMatchObject({ change30s: expect.closeTo(20, 0), ...UNKNOWN_FLOW });
});

test("a gap that cannot be filled leaves the figures unknown until it has left their window", async () => {
  const rig = await startRig();
  const launch = scriptLaunch(rig);
  launch.buy(wallet("a"), 1);
  launch.endSlot();
  await shownCard(rig, launch.mint, 10_000);
  rig.node.intercept = (method, _params, answer) => (method === "getSignaturesForAddress" ? [] : answer());
  await duringOutage(rig, () => {
    launch.buy(wallet("b"), 1);
    launch.endSlot();
  });
  const afterGap = await shownCard(rig, launch.mint, 25_000);
  expect(afterGap).toMatchObject({ marketCap: expect.any(Number), change30s: null, ...UNKNOWN_FLOW });

  launch.buy(wallet("c"), 1.0125);
  launch.endSlot();
  expect(await shownCard(rig, launch.mint, 10_000)).toMatchObject({
    volume: null,
    change30s: expect.any(Number),
    netInflow30s: 150,
    buys30s: 1,
  });
});

test.each(["pump", "bonk", "believe"] as const)(
  "a %s coin's trades and accounts give one liquidity",
  async (launchpad) => {
    const rig = await startRig();
    const mint = rig.launch({ launchpad });
    for (const stage of ["curve", "graduated"]) {
      if (stage === "graduated") rig.world.drills.graduate({ mint });
      await shownCard(rig, mint, 4_000);
      const before = cardOf(rig, mint).liquidity!;
      rig.world.drills.trade({ mint, side: "buy" });
      const card = await shownCard(rig, mint);
      const { pool } = await rig.clock.finish(rig.engine.prices.current(mint));
      expect(card.stage).toBe(stage);
      // A SOL is $150, of which the venue takes its fee.
      expect(card.liquidity! - before).toBeGreaterThan(50);
      expect(card.liquidity! - before).toBeLessThanOrEqual(151);
      expect(Math.abs(card.liquidity! - (pool!.liquidity! / 1e9) * 150)).toBeLessThan(2);
    }
  },
);
