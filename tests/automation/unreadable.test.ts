import { describe, expect, test } from "vitest";
import { restingRequestSchema } from "../../protocol/trading/automation";
import { SOL } from "../support/rig";
import { guarded, stop, target } from "./guarded";

/** A position under test, beside another whose stop must outlive the damage. */
async function twoPositions(levels: object) {
  const scene = await guarded(levels);
  const { rig } = scene;
  const other = rig.launch({ symbol: "DOG" });
  await rig.buy(other, SOL / 10n, { exits: stop(20) });
  return {
    ...scene,
    protection: async () => (await scene.state()).protections.find(({ mint }) => mint === scene.mint)!,
    warnings: async () =>
      (await rig.db.selectFrom("messages").selectAll().execute())
        .filter(({ body }) => body.includes("could not be read"))
        .map(({ title }) => title.split(":")[0]),
    async restartAfter(damage) {
      await rig.restart(async () => void (await damage.execute()));
      await rig.clock.advance(1_000);
      rig.world.drills.move({ mint: other, percent: -30 });
      await rig.clock.advance(1_000);
      expect(rig.tokensOnChain(other)).toBe(0n);
    },
  };
}

describe("other stops still fire, and the owner is told, when the server cannot read", () => {
  test.each(["{", '{"peak":5}'])("a position's exits, stored as %s", async (memory) => {
    const { rig, protection, restartAfter, warnings } = await twoPositions(stop(20));
    const { positionId } = await protection();
    await restartAfter(rig.db.updateTable("guards").set({ memory }).where("position_id", "=", positionId));
    expect(await protection()).toMatchObject({ state: "unprotected", source: "none" });
    expect(await warnings()).toEqual(["Exits are off"]);
  });

  test("the levels that a sale sold, which do not fire again", async () => {
    const { rig, move, held, protection, restartAfter, warnings } = await twoPositions(target(1, 30, 50));
    await move(80);
    const left = held();
    await restartAfter(rig.db.updateTable("orders").set({ plan: "[1]" }).where("origin", "=", "exit"));
    expect(held()).toBe(left);

    // Exits that are set again outlive the next start, and sell under a new order id.
    await rig.engine.exits.override(rig.userId, (await protection()).positionId, { source: "levels", levels: stop(5) });
    await rig.restart();
    await move(-45, 2_000);
    expect(held()).toBe(0n);
    expect(await warnings()).toEqual(["Exits are off"]);
  });

  test("the levels sent with a buy", async () => {
    const { rig, mint, protection, restartAfter, warnings } = await twoPositions(stop(20));
    const buy = rig.db.updateTable("orders").where("mint", "=", mint);
    await restartAfter(buy.set({ plan: '{"sl_sell_percentage":"all"}' }));
    expect(await protection()).toMatchObject({ state: "protected" });
    expect(await warnings()).toEqual(["A buy's exits are not armed"]);
  });

  test.each([
    ["{", "service.unavailable"],
    ['{"exitPreferences":{"slippagePercentage":"wide"},"limits":{"maxOrderSol":0.01}}', "limit.exceeded"],
  ])("the user's settings, stored as %s, and no buy passes a lost limit", async (settings, code) => {
    const { rig, mint, restartAfter, warnings } = await twoPositions({});
    await restartAfter(rig.db.updateTable("users").set({ settings }));
    expect(await warnings()).toEqual(["Settings are back at their defaults"]);

    await rig.engine.settings.change(rig.userId, { userSettings: { theme: "dark" } });
    await rig.restart();
    expect(await rig.buy(mint)).toMatchObject({ status: "refused", code });
    await rig.engine.settings.change(rig.userId, { limits: { maxOrderSol: 1 } });
    expect(await rig.buy(mint)).toMatchObject({ status: "filled" });
  });

  test("a strategy", async () => {
    const { rig, protection, restartAfter, warnings } = await twoPositions(stop(20));
    await restartAfter(rig.db.updateTable("strategies").set({ levels: "null" }));
    expect(await protection()).toMatchObject({ state: "unprotected" });
    expect(await warnings()).toEqual(["A strategy has no levels"]);
  });

  test("a resting order", async () => {
    const { rig, mint, restartAfter, warnings } = await twoPositions({});
    const request = { id: "top", side: "sell", tokenAddress: mint, amount: 50, marketCapUsd: 1e9 };
    await rig.engine.resting.place(rig.userId, restingRequestSchema.parse(request));
    await restartAfter(rig.db.updateTable("resting_orders").set({ request: "{}" }));
    expect(await rig.db.selectFrom("resting_orders").select("status").execute()).toEqual([{ status: "failed" }]);
    expect(await warnings()).toEqual(["Resting order failed"]);
  });
});
