import { expect, test } from "vitest";
import { restingRequestSchema } from "../../protocol/trading/automation";
import { SOL } from "../support/rig";
import { guarded, stop } from "./guarded";

async function withResting() {
  const setting = await guarded({});
  const { rig, mint, state } = setting;
  const marketCap = rig.positions()[0]!.marketcapUSD!;
  const place = (id: string, times: number, more: object) =>
    rig.engine.resting.place(
      rig.userId,
      restingRequestSchema.parse({ id, tokenAddress: mint, marketCapUsd: Math.round(marketCap * times), ...more }),
    );
  const statuses = async () => Object.fromEntries((await state()).resting.map(({ id, status }) => [id, status]));
  return { ...setting, place, statuses };
}
const buy = { side: "buy", amountLamports: String(SOL / 10n) };

test("a resting buy and a resting sale each fill once at their market cap, across a restart", async () => {
  const { rig, place, move, statuses, exits, protection } = await withResting();
  expect(await place("dip", 0.8, { ...buy, exits: stop(60) })).toMatchObject({ direction: "below", status: "waiting" });
  await place("dip", 0.8, { ...buy, exits: stop(60) });
  await place("peak", 1.5, { side: "sell", amount: 50 });
  await move(-15);
  await rig.restart();
  expect(await statuses()).toEqual({ dip: "waiting", peak: "waiting" });
  await move(-10, 3_000);
  expect(await statuses()).toEqual({ dip: "filled", peak: "waiting" });
  expect(await protection()).toMatchObject({ source: "levels", state: "protected" });
  await move(120, 0);
  await rig.restart(() => rig.clock.advance(2_000));
  await rig.clock.advance(5_000);
  expect(await statuses()).toEqual({ dip: "filled", peak: "filled" });
  expect((await exits()).map(({ side, origin, status }) => `${origin} ${side} ${status}`)).toEqual([
    "resting buy filled",
    "resting sell filled",
  ]);
});

test("an order that expired, was cancelled or lost its position never trades", async () => {
  const { rig, mint, place, move, statuses, exits } = await withResting();
  await place("short", 1.2, { ...buy, expiresInSeconds: 5 });
  await place("cancelled", 1.2, buy);
  await place("orphan", 1.2, { side: "sell", amount: 100 });
  await rig.engine.resting.cancel(rig.userId, "cancelled");
  await rig.sell(mint, 100);
  await rig.buy(mint);
  await rig.clock.advance(5_000);
  await move(60);
  expect(await statuses()).toEqual({ short: "expired", cancelled: "cancelled", orphan: "cancelled" });
  expect(await exits()).toEqual([]);
});

test("a resting buy obeys the limits when it triggers, and says why it failed", async () => {
  const { rig, place, move, state, notices } = await withResting();
  await place("big", 0.9, buy);
  await rig.engine.settings.change(rig.userId, { limits: { maxOrderSol: 0.05 } });
  await move(-20);
  expect((await state()).resting).toMatchObject([{ status: "failed", note: expect.stringMatching(/per order/) }]);
  expect(notices).toMatchObject([{ kind: "warning", title: "Resting order failed: PEPE" }]);
});

test("bad resting orders are refused with the cause", async () => {
  const { rig, place } = await withResting();
  await place("taken", 2, buy);
  await expect(place("taken", 3, buy)).rejects.toMatchObject({ code: "order.conflict" });
  await expect(place("half", 2, { ...buy, exits: { sl_trigger_percentage: 5 } })).rejects.toThrow(
    /Stop loss needs both/,
  );
  await expect(place("none", 2, { side: "sell", amount: 50, tokenAddress: rig.launch() })).rejects.toThrow(
    /holds none/,
  );
});

test("panic halts buys, cancels resting orders and sells everything, a buy in flight too, until resumed", async () => {
  const { rig, mint, outside, place, statuses } = await withResting();
  const [gift, late] = [rig.launch(), rig.launch()];
  outside.give(gift, 5_000_000_000n);
  await place("dip", 0.5, buy);
  await rig.clock.advance(500);
  await rig.place({ side: "buy", tokenAddress: late, walletId: rig.engine.wallets.of(rig.userId)[1]!.id });
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(3_000);
  expect(rig.positions()).toEqual([]);
  expect(await statuses()).toEqual({ dip: "cancelled" });

  await rig.restart();
  expect((await rig.buy(mint)).code).toBe("limit.halted");
  outside.give(gift, 42n);
  await rig.clock.advance(3_000);
  expect(rig.tokensOnChain(gift)).toBe(42n);
  await rig.engine.halts.resume(rig.userId);
  expect((await rig.buy(mint)).status).toBe("filled");
});

test("an order that is due but cannot be sent says why, and again when it expires", async () => {
  const { rig, mint, place, move, loseSends, state, notices } = await withResting();
  await place("peak", 1.2, { side: "sell", amount: 50, expiresInSeconds: 10 });
  loseSends();
  await rig.sell(mint, 100);
  await move(50, 2_000);
  const why = expect.stringMatching(/was reached, but it could not be sent.*already being sold/);
  expect((await state()).resting).toMatchObject([{ status: "waiting", note: why }]);
  await move(-40);
  expect((await state()).resting).toMatchObject([{ status: "waiting", note: null }]);
  await rig.clock.advance(10_000);
  expect(notices).toMatchObject([{ title: expect.stringContaining("expired"), body: why }]);
});
