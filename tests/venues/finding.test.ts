import { expect, test } from "vitest";
import { rentExempt } from "../../practice/chain/accounts";
import { curveOf, PUMP_PROGRAM } from "../../server/venues/pump/accounts";
import { jupiterRig } from "../jupiter/support";
import { unreachable } from "../support/in-process-node";
import { shownCard } from "../support/market";
import { type Rig, startRig } from "../support/rig";

function refuse(rig: Rig, refused: (method: string, params: string) => boolean) {
  rig.node.intercept = (method, params, answer) =>
    refused(method, JSON.stringify(params)) ? Promise.reject(unreachable()) : answer();
}

test("a held coin whose curve the node fails to give is unknown, not unsupported, and recovers", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  await rig.restart(async () => refuse(rig, (_, params) => params.includes(curveOf(mint))));
  await rig.clock.advance(3_000);
  expect(rig.engine.prices.peek(mint)).toBeUndefined();
  expect(await rig.sell(mint, 100)).toMatchObject({ status: "refused", code: "chain.unavailable" });

  refuse(rig, () => false);
  await rig.clock.advance(10_000);
  expect(rig.positions()).toMatchObject([{ priceStatus: "live" }]);
  expect(await rig.sell(mint, 100)).toMatchObject({ status: "filled", venue: "pump" });
});

test("a pump coin that graduated before PumpSwap trades through Jupiter, and is not migrating for ever", async () => {
  const { rig, mint, buy, sell } = await jupiterRig();
  const { chain } = rig.world;
  // The first layout: four reserves, all emptied, then the supply and the flag that the curve is complete.
  const data = Buffer.from(chain.get(curveOf(rig.launch()))!.data.subarray(0, 49));
  chain.put(curveOf(mint), rentExempt(PUMP_PROGRAM, data.fill(0, 8, 40).fill(1, 48)));
  expect(await buy()).toMatchObject({ status: "filled", venue: "jupiter" });
  expect(await sell(100)).toMatchObject({ status: "filled", venue: "jupiter" });
});

test("a search that the node refuses is tried ever more seldom, while the holding stays priced", async () => {
  const { rig, buy, pass } = await jupiterRig();
  refuse(rig, (method) => method === "getProgramAccounts");
  await buy();
  await pass(70_000);
  rig.node.calls = [];
  await pass(40_000);
  expect(rig.node.callsOf("getProgramAccounts").length).toBeLessThanOrEqual(1);
  expect(rig.positions()).toMatchObject([{ priceStatus: "polled" }]);
});

test("a coin that only Jupiter prices has no curve figure", async () => {
  const { rig, mint, buy, pass } = await jupiterRig();
  await buy();
  await pass(6_000);
  expect(await shownCard(rig, mint)).toMatchObject({ marketCap: expect.any(Number), bondingCurveProgress: null });
});
