import { expect, test, vi } from "vitest";
import { Refusal } from "../../protocol/base/errors";
import { startRig } from "../support/rig";

test("an order gives up MEV protection only while Jito is dead, and the operator hears of the outage and its end", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  async function protectedBuy() {
    const { tradeId } = await rig.place({
      side: "buy",
      tokenAddress: mint,
      tradingPreferences: { mevProtection: true },
    });
    const before = rig.node.callsOf("sendTransaction").length;
    await rig.clock.advance(6_000);
    return [(await rig.order(tradeId)).status, rig.node.callsOf("sendTransaction").length > before];
  }
  const titles = async () => (await rig.engine.inbox.list(rig.userId)).map(({ title }) => title);

  // Refusing a transaction is not being dead.
  rig.jito.down = true;
  expect(await protectedBuy()).toEqual(["pending", false]);

  rig.jito.down = false;
  const dead = vi
    .spyOn(rig.jito, "send")
    .mockRejectedValue(new Refusal("service.unavailable", "Jito cannot be reached."));
  expect(await protectedBuy()).toEqual(["filled", true]);
  await rig.clock.advance(35_000);
  expect(await titles()).toContain("Jito is down");

  dead.mockRestore();
  expect(await protectedBuy()).toEqual(["filled", false]);
  expect(await titles()).toContain("Jito is back");
});
