import { expect, test } from "vitest";
import { amongOthers, totalIn } from "../../server/orders/together";
import { SOL, startRig } from "../support/rig";

test("a buy of a share of the wallet spends that share, and one of 100% can still be sold", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const buy = (balancePercent: number) => rig.trade({ side: "buy", tokenAddress: mint, balancePercent });
  const before = rig.lamportsOnChain();
  expect(await buy(10)).toMatchObject({ status: "filled", amountIn: String(before / 10n) });
  expect(await buy(100)).toMatchObject({ status: "filled" });
  expect(rig.lamportsOnChain()).toBeLessThan(SOL / 50n);
  await rig.buy(mint, SOL / 100n).then(({ code }) => expect(code).toBe("wallet.insufficientFunds"));
  expect(await rig.sell(mint, 100)).toMatchObject({ status: "filled" });
});

test("a sale of so much SOL returns it after its fees, or says that the holding is worth less", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint, SOL);
  const sell = (lamports: bigint) =>
    rig.trade({ side: "sell", tokenAddress: mint, amount: { lamports: String(lamports) } });
  const before = rig.lamportsOnChain();
  await sell(SOL / 2n);
  expect(rig.lamportsOnChain() - before - SOL / 2n).toBeGreaterThanOrEqual(0n);
  expect(rig.lamportsOnChain() - before - SOL / 2n).toBeLessThan(1_000n);
  expect(await sell(SOL)).toMatchObject({ status: "refused", error: "The whole holding is worth less than 1 SOL." });
  expect(await sell(0n)).toMatchObject({ status: "refused", code: "order.tooSmall" });
});

test("buys that land in one slot all meet minimums that allow for each other, and not their own", async () => {
  async function statuses(allowing: boolean) {
    const rig = await startRig();
    const tokenAddress = rig.launch();
    const request = { side: "buy" as const, tokenAddress, amountLamports: String(SOL) };
    const alone = await rig.engine.trades.preview(rig.userId, {
      ...request,
      tradeId: "preview",
      tradingPreferences: { slippagePercentage: 0.1 },
    });
    const { pool } = await rig.engine.prices.tradable(tokenAddress);
    const { minOut } = allowing ? amongOthers(alone, "buy", totalIn([alone, alone, alone]), pool).preview : alone;
    const placed = await Promise.all([1, 2, 3].map(() => rig.place({ ...request, minOut })));
    await rig.clock.advance(5_000);
    const orders = await Promise.all(placed.map(({ tradeId }) => rig.order(tradeId)));
    const least = Math.min(...orders.map(({ fill }) => Number(fill?.tokensRaw)));
    if (allowing) expect(Number(minOut) / least).toBeGreaterThan(0.998);
    return orders.filter(({ status }) => status === "filled").length;
  }
  expect([await statuses(false), await statuses(true)]).toEqual([1, 3]);
});

test("a resting order waits the way that it was told to, and pays the fee that it names", async () => {
  const rig = await startRig();
  const tokenAddress = rig.launch();
  const marketCapUsd = await rig.engine.consequences.marketCapAfter(tokenAddress, -30);
  // The fall comes before the order does.
  rig.world.drills.move({ mint: tokenAddress, percent: -35 });
  await rig.clock.advance(1_000);
  await rig.engine.resting.place(rig.userId, {
    ...{ id: "dip", side: "buy", tokenAddress, amountLamports: String(SOL / 10n), expiresInSeconds: 60 },
    ...{ marketCapUsd, direction: "below", fees: { priorityFeeSol: 0.005 } },
  });
  await rig.clock.advance(3_000);
  const [order] = await rig.engine.orders.swapsOf(rig.userId, 1);
  expect(Number(order!.fill!.networkFee) / 1e9).toBeCloseTo(0.005, 4);
});
