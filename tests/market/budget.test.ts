import { expect, test } from "vitest";
import { budgetSettingsSchema } from "../../cli/wiring/budget";
import { DAY_MS, HOUR_MS } from "../../server/base/durations";
import { NodeBudget } from "../../server/chain/budget/node-budget";
import { NodeUsage } from "../../server/chain/budget/node-usage";
import { BYTES_A_CREDIT, leaveAllowance, shownCard } from "../support/market";
import { SOL, startRig } from "../support/rig";
import { strictLog } from "../support/strict-log";
import { openTestDatabase } from "../support/test-database";
import { VirtualClock } from "../support/virtual-clock";

async function startBudget(credits: number) {
  const clock = new VirtualClock();
  const db = await openTestDatabase(clock);
  const open = async (limit = credits) => {
    const usage = new NodeUsage(db);
    await usage.load();
    return new NodeBudget(limit, usage, clock, strictLog());
  };
  return { clock, db, open, budget: await open() };
}

test("a call costs a credit, a search ten, and a megabyte on the socket twenty", async () => {
  const { budget } = await startBudget(1e6);
  const call = budget.metered(() => Promise.resolve(null));
  for (const method of ["getMultipleAccounts", "sendTransaction", "getProgramAccounts"]) await call(method, []);
  budget.noteSocketBytes(2e6);
  await budget.save();
  expect(budget.status().usedThisMonth).toBe(52);
});

test("however much the market wants, no month overspends, and little is left unused", async () => {
  const { clock, db, budget } = await startBudget(1e6);
  const byHour = [];
  for (let hour = 0; hour < 24 * 45; hour++) {
    let credits = 0;
    for (let step = 0; step < 6; step++) {
      // What guards money, then launches, prices and figures, for ten minutes.
      const wanted = { launches: 40, listPrices: 400, figures: 5_000 };
      const spent = Object.entries(wanted).reduce(
        (sum, [work, cost]) => sum + (budget.allows(work as never) ? cost : 0),
        100,
      );
      budget.noteSocketBytes(spent * BYTES_A_CREDIT);
      credits += spent;
      clock.jump(HOUR_MS / 6);
      if (step === 5) await budget.save();
      else budget["count"]();
    }
    byHour.push(credits);
  }
  const months = byHour.slice(0, 24 * 14).map((_, from) => byHour.slice(from, from + 24 * 31).reduce((a, b) => a + b));
  expect(Math.max(...months)).toBeLessThanOrEqual(1e6);
  expect(Math.min(...months)).toBeGreaterThan(0.95e6);
  expect((await db.selectFrom("node_usage").selectAll().execute()).length).toBeLessThanOrEqual(32 * 24 + 1);
});

test.each([false, true])(
  "eight hours a day, at 9 million credits a month, give nothing up (reading ahead: %s)",
  async (readsAhead) => {
    const { clock, budget, open } = await startBudget(10e6);
    // An hour's credits with the terminal closed, and with it open.
    const closed = 1e6 / (30 * 24);
    const busy = (9e6 / 30 - 16 * closed) / 8;
    for (let hour = 0; hour < 24 * 60; hour++) {
      // An open terminal pays for the curves anyway.
      const ahead = readsAhead && budget.hasSpare ? (hour % 24 < 8 ? 1_600 : 4_300) : 0;
      budget.noteSocketBytes(((hour % 24 < 8 ? busy : closed) + ahead) * BYTES_A_CREDIT);
      clock.jump(HOUR_MS);
      await budget.save();
      expect(budget.status().givenUp).toEqual([]);
      if (hour % (24 * 20) === 7) expect((await open()).status().givenUp).toEqual([]);
    }
  },
);

test("the count and what was given up outlive a restart, and a higher limit applies at once", async () => {
  const { clock, budget, open } = await startBudget(3.2e6);
  clock.jump(60_000);
  budget.noteSocketBytes(90_000 * BYTES_A_CREDIT);
  await budget.save();
  const before = budget.status();
  expect(before).toMatchObject({
    usedThisMonth: 90_000,
    givenUp: ["figures"],
    projected: { credits: 90_000 * 43_200 },
  });
  expect((await open()).status()).toEqual({ ...before, allowanceLeft: expect.closeTo(before.allowanceLeft!, 4) });
  expect((await open(32e6)).status().givenUp).toEqual([]);
  expect((await open(0)).status()).toMatchObject({ creditsPerMonth: null, usedThisMonth: 90_000, givenUp: [] });
  clock.jump(DAY_MS / 4);
  expect((await open()).status().givenUp).toEqual([]);
  clock.jump(31 * DAY_MS);
  expect((await open()).status().usedThisMonth).toBe(0);
});

test("figures give way first, then lists' prices, then launches, and never a buy or a stop", async () => {
  const rig = await startRig({ env: { NODE_CREDITS_PER_MONTH: "320k" } });
  const mint = rig.launch();
  const { marketCap } = await shownCard(rig, mint);

  expect(await leaveAllowance(rig, 0.15)).toEqual(["figures"]);
  rig.world.drills.move({ mint, percent: 20 });
  const priced = await shownCard(rig, mint);
  expect(priced).toMatchObject({ holders: null, volume: null, devWalletPercent: null });
  expect(priced.marketCap! / marketCap!).toBeCloseTo(1.2, 1);

  expect(await leaveAllowance(rig, 0.04)).toEqual(["figures", "listPrices"]);
  expect((await shownCard(rig, mint, 12_000)).marketCap).toBeNull();
  const next = rig.launch();
  expect(rig.engine.coins.get(next)).toBeDefined();

  expect(await leaveAllowance(rig, -0.5)).toEqual(["figures", "listPrices", "launches"]);
  const unseen = rig.launch();
  expect(rig.engine.coins.get(unseen)).toBeUndefined();
  const exits = { sl_trigger_percentage: 20, sl_sell_percentage: 100 };
  expect((await rig.buy(unseen, SOL / 10n, { exits })).status).toBe("filled");
  rig.world.drills.move({ mint: unseen, percent: -40 });
  await rig.clock.advance(1_000);
  expect(rig.tokensOnChain(unseen)).toBe(0n);

  await rig.restart();
  expect(rig.engine.status().nodeBudget.givenUp).toHaveLength(3);
  rig.clock.jump(DAY_MS);
  await rig.clock.advance(3_000);
  expect(rig.engine.status().nodeBudget.givenUp).toEqual([]);
  expect((await shownCard(rig, mint)).holders).toBeGreaterThan(0);
});

test.each([
  ["10000000", 1e7],
  ["10,000,000", 1e7],
  [" 10M ", 1e7],
  ["0", 0],
  ["-1", undefined],
  ["lots", undefined],
  ["0.5", undefined],
])("NODE_CREDITS_PER_MONTH=%s", (NODE_CREDITS_PER_MONTH, credits) => {
  const read = budgetSettingsSchema.safeParse({ NODE_CREDITS_PER_MONTH });
  expect([read.success, read.data?.NODE_CREDITS_PER_MONTH]).toEqual([credits !== undefined, credits]);
});
