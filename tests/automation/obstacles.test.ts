import { describe, expect, test } from "vitest";
import { sleep } from "../../protocol/base/clock";
import { retryPauseMs } from "../../server/automation/exits/retries";
import { unreachable } from "../support/in-process-node";
import { SOL } from "../support/rig";
import { guarded, stop, target } from "./guarded";

/** A manual sale of everything is lost on its way, and holds the tokens until it expires. */
async function obstructed(levels: object, movePercent: number) {
  const setting = await guarded(levels);
  const { rig, mint, loseSends, move, protection } = setting;
  loseSends();
  await rig.sell(mint, 100);
  await move(movePercent, 3_000);
  expect(await protection()).toMatchObject({ state: "blocked" });
  async function clear() {
    await rig.clock.advance(30_000);
    loseSends(false);
    await rig.clock.advance(60_000);
  }
  return { ...setting, clear };
}

describe("a crossed stop whose sale cannot be sent", () => {
  test("stays due when the price recovers, across a restart, and sells its share once", async () => {
    const { rig, move, protection, clear, exits, held, bought } = await obstructed(stop(20, 50), -30);
    await move(30);
    await rig.restart();
    expect(await protection()).toMatchObject({ levels: [{ id: "sl", state: "due" }] });
    await clear();
    await rig.restart();
    await rig.clock.advance(5_000);
    expect((await exits()).filter(({ status }) => status === "filled")).toHaveLength(1);
    expect(held()).toBe(bought - bought / 2n);
  });

  test("outlives its strategy", async () => {
    const { rig, strategy, clear, held } = await obstructed(stop(20), -30);
    await rig.engine.strategies.remove(rig.userId, strategy.id);
    await clear();
    expect(held()).toBe(0n);
  });

  test("is called off by setting the position's exits to none", async () => {
    const { rig, protection, clear, held, bought } = await obstructed(stop(20), -30);
    await rig.engine.exits.override(rig.userId, (await protection()).positionId, { source: "none" });
    await clear();
    expect(held()).toBe(bought);
  });

  test.each(["strategy", "position"])("gives way to a new stop on the %s, which is then armed", async (where) => {
    const { rig, strategy, protection, clear, move, held, bought } = await obstructed(stop(20, 50), -30);
    const { strategies } = rig.engine;
    if (where === "strategy") await strategies.update(rig.userId, strategy.id, stop(40));
    else
      await rig.engine.exits.override(rig.userId, (await protection()).positionId, {
        source: "levels",
        levels: stop(40),
      });
    await clear();
    expect(held()).toBe(bought);
    await move(-20);
    expect(held()).toBe(0n);
  });

  test("because the node stalls is sent once it answers, though the price has recovered", async () => {
    const { rig, move, exits, held } = await guarded(stop(20));
    let answerAll = () => {};
    const stalled = new Promise<void>((resolve) => (answerAll = resolve));
    rig.node.intercept = (method, _, answer) => (method === "getLatestBlockhash" ? stalled.then(answer) : answer());
    await rig.clock.advance(70_000);
    await move(-30, 3_000);
    await move(40);
    expect(await exits()).toEqual([]);
    answerAll();
    await rig.clock.advance(5_000);
    expect(held()).toBe(0n);
  });

  test("ends with the bought tokens, though a gift keeps the position open", async () => {
    const { rig, mint, outside, move, loseSends, protection, held, bought } = await guarded(stop(20), SOL / 100n);
    outside.give(mint, bought);
    await rig.clock.advance(20_000);
    loseSends();
    await rig.sell(mint, 50, { tradingPreferences: { slippagePercentage: 50 } });
    await move(-30, 3_000);
    expect(await protection()).toMatchObject({ state: "blocked" });
    loseSends(false);
    await rig.clock.advance(5_000);
    expect(held()).toBe(bought);
    expect(await protection()).toMatchObject({ state: "unprotected", levels: [] });
  });

  test("does not sell a later buy that is above its stop", async () => {
    const { rig, mint, move, protection, exits } = await guarded(stop(20), 4_000n);
    await move(-30, 3_000);
    expect(await protection()).toMatchObject({ state: "blocked", levels: [{ state: "due" }] });
    await rig.buy(mint, SOL);
    await rig.clock.advance(5_000);
    expect(await exits()).toEqual([]);
    expect(await protection()).toMatchObject({ state: "protected" });
  });
});

test("a take-profit whose sale cannot be sent waits for its price again", async () => {
  const { move, clear, held, bought } = await obstructed(target(1, 20, 50), 50);
  await move(-30);
  await clear();
  expect(held()).toBe(bought);
});

test("only a sale's own failures of one kind lengthen its pause", () => {
  const failed = (times: number, code: string, plan = "stop") => Array(times).fill({ code, plan });
  const reverted = failed(1, "order.failed");
  expect(retryPauseMs([...failed(5, "order.expired"), ...failed(5, "order.priceMoved"), ...reverted])).toBe(1_000);
  expect(retryPauseMs([...failed(9, "order.failed", "take-profit"), ...reverted])).toBe(1_000);
  expect(retryPauseMs([...failed(9, "order.expired"), ...failed(1, "order.priceMoved")])).toBe(0);
  expect(retryPauseMs(failed(6, "order.priceMoved"))).toBe(5_000);
  expect([4, 20].map((times) => retryPauseMs(failed(times, "order.failed")))).toEqual([4_000, 300_000]);
});

test("a panic sale that the node obstructs is asked for a few times a second, and sent once the node is back", async () => {
  const { rig, held, protection } = await guarded({});
  let asked = 0;
  await rig.restart(async () => {
    rig.node.intercept = (method) => {
      // A sale that spins lets no time pass, so only an answer that never comes can end the test.
      if (++asked > 1_000) return new Promise(() => {});
      // The search for the pool fails last, and so tells of a price change once the sale has given up.
      return sleep(rig.clock, method === "getMultipleAccounts" ? 1 : 0).then(() => Promise.reject(unreachable()));
    };
  });
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(3_000);
  expect(asked).toBeLessThan(200);
  expect(await protection()).toMatchObject({ state: "blocked" });
  rig.node.intercept = (_, __, answer) => answer();
  await rig.clock.advance(3_000);
  expect(held()).toBe(0n);
});
