import { expect, test } from "vitest";
import { sleep } from "../../protocol/base/clock";
import { type Rig, startRig } from "../support/rig";

/** Places an order while the node answers nothing for 7 s. */
async function placeInStall(rig: Rig, request: object, meanwhile = () => {}) {
  const stall = sleep(rig.clock, 7_000);
  rig.node.intercept = (_method, _params, answer) => stall.then(answer);
  const placing = rig.place(request);
  await rig.clock.advance(1_000);
  meanwhile();
  await rig.clock.advance(8_000);
  return rig.order((await placing).tradeId);
}

test("a buy that waited for a stalled node while the price doubled is refused unsent", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const order = await placeInStall(rig, { side: "buy", tokenAddress: mint }, () =>
    rig.world.drills.move({ mint, percent: 100 }),
  );
  expect(order).toMatchObject({ status: "refused", code: "order.stale", error: expect.stringContaining("too old") });
  expect(rig.node.callsOf("sendTransaction")).toEqual([]);
});

test("the setting allows a longer wait", async () => {
  const rig = await startRig({ env: { BUY_STALE_SECONDS: "20" } });
  expect(await placeInStall(rig, { side: "buy", tokenAddress: rig.launch() })).toMatchObject({ status: "filled" });
});

test("a buy's age counts from its key press on the server's clock, and never from the client's date", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const pressed = (agoMs: number) => ({ pressedAtServerClock: rig.clock.monotonic() - agoMs });
  expect(await rig.buy(mint, undefined, pressed(30_000))).toMatchObject({ status: "refused", code: "order.stale" });

  const hourAgo = rig.clock.now() - 3_600_000;
  const filled = await rig.buy(mint, undefined, { ...pressed(2_000), pressedAt: hourAgo });
  expect(filled.status).toBe("filled");
  expect(await rig.buy(mint, undefined, { pressedAt: hourAgo })).toMatchObject({ status: "filled" });
  expect(await rig.sell(mint, 100, pressed(30_000))).toMatchObject({ status: "filled" });

  // A late repeat gets the order that was made, not a refusal.
  expect(await rig.buy(mint, undefined, { ...pressed(30_000), tradeId: filled.tradeId })).toEqual(filled);
});
