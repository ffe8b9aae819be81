import { expect, test } from "vitest";
import { positionSchema } from "../../protocol/trading/position";
import { unreachable } from "../support/in-process-node";
import { startRig } from "../support/rig";

test("after a restart with the node away, a position is listed as unread, and fills in by itself", async () => {
  const rig = await startRig();
  await rig.buy(rig.launch());
  const [{ id, symbol, decimals, balance, investedLamports }] = rig.positions();
  const { intercept } = rig.node;
  await rig.restart(async () => void (rig.node.intercept = () => Promise.reject(unreachable())));
  await rig.clock.advance(3_000);

  const held = { id, symbol, decimals, balance, investedLamports };
  const unknown = { valueLamports: null, valueUSD: null, PnLData: { total: null, avgMarketcap: null } };
  expect(positionSchema.array().parse(rig.positions())).toMatchObject([{ ...held, ...unknown, unread: true }]);

  rig.node.intercept = intercept;
  await rig.clock.advance(30_000);
  expect(rig.positions()).toMatchObject([{ ...held, priceStatus: "live" }]);
  expect(rig.positions()[0].unread).toBeUndefined();
});
