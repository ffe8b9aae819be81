import { expect, test } from "vitest";
import { sleep } from "../../protocol/base/clock";
import { unreachable } from "../support/in-process-node";
import { SOL, startRig } from "../support/rig";
import { guarded, stop, target } from "./guarded";

test("a stop lands although the node's blockhashes are 60 blocks old", async () => {
  const { rig, move, held } = await guarded(stop(20));
  const { chain } = rig.world;
  const lagging = (slot: number) => ({
    context: { slot },
    value: { blockhash: chain.blockhashAt(slot), lastValidBlockHeight: slot + 150 },
  });
  rig.node.intercept = (method, _, answer) => (method === "getLatestBlockhash" ? lagging(chain.slot - 60) : answer());
  await rig.clock.advance(40_000);
  await move(-30);
  expect(held()).toBe(0n);
});

test("a stop is sent with the last blockhash while the node will give no other", async () => {
  const { rig, move, held } = await guarded(stop(20));
  rig.node.intercept = (method, _, answer) =>
    method === "getLatestBlockhash" ? Promise.reject(unreachable()) : answer();
  await rig.clock.advance(20_000);
  await move(-30);
  expect(held()).toBe(0n);
});

test("a history search that hangs holds up no other order", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  rig.node.intercept = (method, _, answer) => (method === "sendTransaction" ? "lost" : answer());
  await rig.buy(mint);
  await rig.clock.advance(44_000);
  rig.node.intercept = (method, _, answer) =>
    method === "getEpochInfo" ? sleep(rig.clock, 8_000).then(answer) : method === "sendTransaction" ? "lost" : answer();
  await rig.clock.advance(5_000);
  rig.node.intercept = (method, _, answer) =>
    method === "getEpochInfo" ? sleep(rig.clock, 8_000).then(answer) : answer();
  expect((await rig.buy(mint)).status).toBe("filled");
});

test("a take-profit that an edit moves into a fired level's slot still fires", async () => {
  const { rig, strategy, move, held } = await guarded({ ...target(1, 30, 50), ...target(2, 120, 100) });
  await move(50);
  await rig.engine.strategies.update(rig.userId, strategy.id, {
    ...target(1, 120, 100),
    tp2_trigger_percentage: null,
    tp2_sell_percentage: null,
  });
  await move(70);
  expect(held()).toBe(0n);
});

test("after a partial stop, a strategy with a deeper stop protects the rest, and a nearer one sells nothing", async () => {
  const { rig, strategy, move, held, bought } = await guarded(stop(10, 50));
  await move(-12);
  await rig.engine.strategies.update(rig.userId, strategy.id, stop(5, 50));
  await move(-2);
  await rig.engine.strategies.update(rig.userId, strategy.id, stop(30));
  await move(-2);
  expect(held()).toBe(bought - bought / 2n);
  await move(-25);
  expect(held()).toBe(0n);
});

test("a take-profit's failure on one crossing does not widen its slippage on the next", async () => {
  const { move, exits } = await guarded(target(1, 50, 100));
  await move(60, 0);
  await move(-35, 2_000);
  await move(60);
  expect(
    (await exits()).map(({ minOut, expectedOut }) => Math.round((Number(minOut) / Number(expectedOut)) * 100)),
  ).toEqual([85, 85]);
});

test("a stop does not wait for a manual sale that is stuck at Jito", async () => {
  const { rig, mint, move, held } = await guarded(stop(20));
  rig.jito.down = true;
  await rig.sell(mint, 100, { tradingPreferences: { mevProtection: true, slippagePercentage: 1 } });
  await move(-30, 3_000);
  expect(held()).toBe(0n);
});

test("a trailing stop does not fire on the holder's own sale, and still fires on the market", async () => {
  const { rig, mint, move, held, exits } = await guarded(
    { trailing_trigger_percentage: 7, trailing_sell_percentage: 100 },
    5n * SOL,
  );
  await rig.sell(mint, 80);
  await move(-6, 2_000);
  expect(await exits()).toEqual([]);
  await move(-2);
  expect(held()).toBe(0n);
});

test("panic pays no fee to sell dust, and says why it is left", async () => {
  const { rig, outside, state } = await guarded({});
  const dust = rig.launch();
  outside.give(dust, 1_000n);
  await rig.clock.advance(1_000);
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(3_000);
  expect((await state()).protections).toMatchObject([
    { mint: dust, state: "blocked", warning: expect.stringMatching(/less than the fee/) },
  ]);
});
