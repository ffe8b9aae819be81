import { expect, test } from "vitest";
import { restingRequestSchema } from "../../protocol/trading/automation";
import { STALE_MS } from "../../server/chain/sol-price";
import { unreachable } from "../support/in-process-node";
import { SOL, startRig } from "../support/rig";
import { guarded, stop } from "./guarded";

const HOUR_MS = 3_600_000;

test("a time limit runs out on time after the clock is set back", async () => {
  const { rig, held } = await guarded({ time_trigger_seconds: 5, time_sell_percentage: 100 });
  rig.clock.setBack(HOUR_MS);
  await rig.clock.advance(3_000);
  expect(held()).toBeGreaterThan(0n);
  await rig.clock.advance(3_000);
  expect(held()).toBe(0n);
});

test("a stop that is pausing after a failure tries again after the clock is set back", async () => {
  const { rig, mint, move, held, exits, outside, bought } = await guarded(stop(20));
  rig.world.drills.move({ mint, percent: -40 });
  await rig.clock.advance(0);
  outside.sellFromAnotherApp(mint, bought / 2n);
  await rig.clock.advance(600);
  expect((await exits()).map(({ code }) => code)).toEqual(["order.reverted"]);
  rig.clock.setBack(HOUR_MS);
  await move(-1, 3_000);
  expect(held()).toBe(0n);
});

test("the levels of a buy made after the clock is set back are armed, and outlive a restart", async () => {
  const { rig, mint, protection } = await guarded(stop(90));
  await rig.buy(mint, SOL / 10n, { exits: stop(80) });
  rig.clock.setBack(HOUR_MS);
  await rig.buy(mint, SOL / 10n, { exits: stop(30) });
  await rig.restart();
  await rig.clock.advance(1_000);
  expect((await protection()).levels).toMatchObject([{ id: "sl", trigger: 30 }]);
});

test("a resting order lasts no longer because the clock is set back", async () => {
  const { rig, mint } = await guarded(stop(90));
  const request = {
    id: "dip",
    side: "buy",
    tokenAddress: mint,
    amountLamports: String(SOL),
    marketCapUsd: 100,
    expiresInSeconds: 20,
  };
  await rig.engine.resting.place(rig.userId, restingRequestSchema.parse(request));
  rig.clock.setBack(HOUR_MS);
  await rig.clock.advance(22_000);
  expect(rig.engine.resting.runner.all().map(({ state }) => state.row.status)).toEqual(["expired"]);
});

test("SOL's price goes stale on time after the clock is set back", async () => {
  const { engine, clock, node } = await startRig();
  expect(engine.solPrice.usd).toBeGreaterThan(0);
  node.drops = () => true;
  node.intercept = () => Promise.reject(unreachable());
  clock.setBack(HOUR_MS);
  await clock.advance(STALE_MS);
  expect(engine.solPrice.usd).toBeNull();
});
