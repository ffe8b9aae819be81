import { describe, expect, test } from "vitest";
import { changeSchema } from "../../protocol/trading/automation";
import { withoutLevels } from "../../protocol/trading/levels";
import { SOL } from "../support/rig";
import { guarded } from "./guarded";
import { atCap, breakeven, stop, stopAbove, target } from "./levels";

const named = (levels) => levels.map(({ id, trigger }) => `${id} ${trigger}`);

async function position(levels: object) {
  const all = await guarded(levels);
  const { rig, protection, mint } = all;
  const { positionId } = await protection();
  const ask = async (change: object) => (await rig.engine.consequences.of(rig.userId, change))[0]!;
  return {
    ...all,
    cap: () => rig.positions()[0]!.marketcapUSD!,
    set: (levels: object) => rig.engine.exits.setLevels(rig.userId, positionId, levels),
    put: (levels: object) => rig.engine.exits.override(rig.userId, positionId, { source: "levels", levels }),
    foresee: (levels: object) => ask(changeSchema.parse({ type: "levels", positionId, levels })),
    foreseeOrder: (order: object) =>
      ask({ type: "order", order: { side: "buy", walletId: rig.wallet.id, tokenAddress: mint, ...order } }),
    armed: async () => named((await protection()).levels.filter(({ state }) => state === "armed")),
    async restart() {
      await rig.restart();
      await rig.clock.advance(1_000);
    },
  };
}

test("a stop moved to entry keeps the other levels, outlives a restart, and sells at entry", async () => {
  const { move, set, armed, restart, held, bought, protection, exits } = await position({
    ...stop(20),
    ...target(1, 300, 50),
  });
  await move(50);
  await set(stopAbove(0));
  await restart();
  expect(await armed()).toEqual(["sl_gain 0", "tp1 300"]);
  const { state, levels } = await protection();
  expect(state).toBe("protected");
  await move(levels[0]!.distancePercent! + 2);
  expect(held()).toBe(bought);
  await move(-5);
  expect(held()).toBe(0n);
  expect((await exits())[0]!.reason).toMatch(/^Stop loss at entry: the price was \d\.\d% below entry\.$/);
});

test("levels at a market cap fire at the cap that the position shows, even after a restart", async () => {
  const { move, set, cap, restart, held, bought, protection, exits } = await position({});
  await set({ ...atCap("sl", cap() * 0.8), ...atCap("tp1", cap() * 1.5, 50) });
  await restart();
  expect((await protection()).levels.map(({ distancePercent }) => Math.round(distancePercent!))).toEqual([-20, 50]);
  await move(48);
  expect(held()).toBe(bought);
  await move(3);
  expect(held()).toBe(bought - bought / 2n);
  await move(-55);
  expect(held()).toBe(0n);
  expect((await exits()).map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/^Take profit 1 at \$[\d,]+: the market cap was \$[\d,]+\.$/),
    expect.stringMatching(/^Stop loss at \$/),
  ]);
});

test("a stop at a market cap is no protection until the price of SOL has been read", async () => {
  const { rig, set, cap, protection } = await position({});
  await set(atCap("sl", cap() / 2));
  Object.defineProperty(rig.engine.solPrice, "usd", { value: null });
  expect(await protection()).toMatchObject({ state: "protected", warning: expect.stringContaining("the last one") });
  Object.defineProperty(rig.engine.solPrice, "lastUsd", { value: null });
  expect(await protection()).toMatchObject({ state: "blocked", warning: expect.stringContaining("SOL is unknown") });
});

test("a part sold by an earlier stop at entry does not use up the stop to entry that still waits", async () => {
  const { move, set, armed, held, bought } = await position({ ...target(1, 100, 50), ...breakeven });
  await move(30);
  await set(stopAbove(0, 50));
  await move(-30);
  expect(held()).toBe(bought - bought / 2n);
  await move(200);
  expect(await armed()).toEqual(["breakeven 0"]);
  await move(-65);
  expect(held()).toBe(0n);
});

test("a strategy moves its stop to entry once its first take-profit has filled", async () => {
  const { move, armed, restart, held } = await position({ ...stop(50), ...target(1, 50, 25), ...breakeven });
  expect(await armed()).toEqual(["sl 50", "tp1 50"]);
  await move(60);
  await restart();
  expect(await armed()).toEqual(["sl 50", "breakeven 0"]);
  await move(-42);
  expect(held()).toBe(0n);
});

describe("a script that knows only falls and rises", () => {
  test("is shown no fall that is not one, and removes no other stop by leaving it out", async () => {
    const { move, set, put, armed } = await position(stop(20));
    await move(80);
    await set(stopAbove(20));
    expect(await armed()).toEqual(["sl_gain 20"]);
    await put({ ...withoutLevels(["sl"]), ...target(1, 500, 50) });
    expect(await armed()).toEqual(["sl_gain 20", "tp1 500"]);
    await put(stop(30));
    expect(await armed()).toEqual(["sl 30", "sl_gain 20"]);
    await put({ ...stop(30), ...withoutLevels(["sl_gain"]) });
    expect(await armed()).toEqual(["sl 30"]);
  });

  test("keeps a strategy's stop to entry, and never meets the other new levels in one", async () => {
    const { rig, strategy } = await position({ ...target(1, 50, 25), ...breakeven });
    const update = (change: object) => rig.engine.strategies.update(rig.userId, strategy.id, change);
    expect(await update({ ...stop(10), ...withoutLevels(["tp2"]) })).toMatchObject(breakeven);
    for (const levels of [stopAbove(0), atCap("sl", 8_000), atCap("tp2", 8_000)])
      await expect(update(levels)).rejects.toThrow(/Set it on the position/);
  });
});

describe("consequences", () => {
  test("say that a stop sells at once, or is lower than the present one", async () => {
    const { move, set, foresee, cap } = await position(stop(20));
    expect(await foresee(stopAbove(0))).toMatchObject({ sale: { percent: 100 }, removed: [], loosened: [] });
    expect(await foresee(stop(30))).toMatchObject({ sale: null, loosened: [{ id: "sl", trigger: 20 }] });
    await move(80);
    await set(stopAbove(20));
    expect(await foresee(stopAbove(0))).toMatchObject({ sale: null, removed: [], loosened: [{ id: "sl_gain" }] });
    expect(await foresee(atCap("sl", cap() * 0.9))).toMatchObject({ sale: null, loosened: [] });
    expect(await foresee(atCap("sl", cap() * 1.01))).toMatchObject({ sale: { percent: 100 } });
    expect(await foresee(target(1, 500, 50))).toMatchObject({ sale: null, loosened: [], removed: [] });
    await expect(foresee({})).rejects.toThrow(/at least one level/);
  });

  test("of an order count its own fees, and its own move of the market cap", async () => {
    const { rig, mint, move, set, foreseeOrder, cap, bought } = await position({});
    const fresh = rig.launch({ symbol: "DOG" });
    expect((await foreseeOrder({ tokenAddress: fresh, amountIn: SOL, exits: stopAbove(0) })).sale).not.toBeNull();
    await set(atCap("sl", cap() * 0.99));
    expect((await foreseeOrder({ side: "sell", amountIn: bought / 2n })).sale).not.toBeNull();
    expect((await foreseeOrder({ amountIn: SOL, exits: atCap("sl", cap() * 1.01) })).sale).toBeNull();
    await move(30);
    await set(stopAbove(20));
    expect((await foreseeOrder({ tokenAddress: mint, amountIn: 3n * SOL })).sale).not.toBeNull();
  });
});
