import { expect, test } from "vitest";
import { tradeRequestSchema } from "../../protocol/trading/order";
import { outsider } from "../support/outsider";
import { SOL, startRig } from "../support/rig";

test("the limit per order, and the limit per coin across wallets and pending buys", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.engine.settings.change(rig.userId, { limits: { maxOrderSol: 1, maxCoinSol: 1.5 } });
  expect((await rig.buy(mint, SOL + 1n)).error).toBe("1.000000001 SOL is over your limit of 1 SOL per order.");
  const together = rig.engine.wallets
    .of(rig.userId)
    .map(({ id }) => rig.place({ side: "buy", tokenAddress: mint, walletId: id, amountLamports: String(SOL) }));
  expect((await Promise.all(together)).map(({ code }) => code).sort()).toEqual(["limit.exceeded", null]);
  await rig.clock.advance(1_000);
  expect((await rig.buy(mint, SOL / 2n)).status).toBe("filled");
  expect((await rig.buy(rig.launch(), SOL)).status).toBe("filled");
});

test("the daily loss lock blocks buys and never sales, survives a win and a restart, and lifts at midnight", async () => {
  const rig = await startRig();
  const [loser, winner] = [rig.launch(), rig.launch()];
  await rig.engine.settings.change(rig.userId, { limits: { dailyLossSol: 0.3 } });
  await rig.buy(loser, SOL);
  await rig.buy(winner, SOL);
  rig.world.drills.move({ mint: loser, percent: -40 });
  rig.world.drills.move({ mint: winner, percent: 100 });
  await rig.sell(loser, 100);
  expect((await rig.buy(loser)).error).toMatch(/locked until midnight UTC/);
  expect((await rig.sell(winner, 100)).status).toBe("filled");
  await rig.restart();
  expect((await rig.buy(loser)).code).toBe("limit.exceeded");
  await rig.restart(async () => rig.clock.jump(12 * 3_600_000));
  expect((await rig.buy(loser)).status).toBe("filled");
});

test("the daily loss lock holds after the losing wallet is deleted", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.engine.settings.change(rig.userId, { limits: { dailyLossSol: 0.3 } });
  await rig.buy(mint, SOL);
  rig.world.drills.move({ mint, percent: -40 });
  await rig.sell(mint, 100);
  await rig.engine.wallets.remove(rig.userId, rig.wallet.id);
  expect((await rig.buy(mint)).error).toMatch(/locked until midnight UTC/);
  await rig.restart();
  expect((await rig.buy(mint)).error).toMatch(/locked until midnight UTC/);
});

test("the largest buy that is allowed leaves enough SOL to sell", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  let amount = 10n * SOL;
  expect((await rig.buy(mint, amount)).error).toMatch(/Not enough SOL.*reserve for exits.*Wallet 1 has 10 SOL free/);
  while ((await rig.place({ side: "buy", tokenAddress: mint, amountLamports: String(amount) })).status === "refused")
    amount -= 500_000n;
  await rig.clock.advance(1_000);
  expect(rig.lamportsOnChain()).toBeGreaterThanOrEqual(await rig.engine.orderChecks.exitReserve(rig.wallet));
  rig.world.drills.graduate({ mint });
  await rig.clock.advance(1_000);
  expect((await rig.sell(mint, 100)).status).toBe("filled");
});

test("a wallet that was drained from outside sells with the priority fee that it can afford", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  outsider(rig).setLamports(810_624n + 25_000n);
  expect(await rig.sell(mint, 100)).toMatchObject({ status: "filled", fill: { networkFeeLamports: "25000" } });
});

test("a coin whose issuer can freeze it needs an explicit override", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  outsider(rig).giveFreezeAuthority(mint);
  expect((await rig.buy(mint)).code).toBe("coin.freezable");
  expect((await rig.buy(mint, SOL, { allowFreezable: true })).status).toBe("filled");
});

test("an API key's orders are held to its caps on spend, slippage and tips", async () => {
  const rig = await startRig();
  const tokenAddress = rig.launch();
  const caps = { keyId: "key", perOrder: SOL, perDay: (3n * SOL) / 2n, slippage: 500n, tip: 1_000_000n };
  let serial = 0;
  const place = (more: object) =>
    rig.engine.trades.place(
      rig.userId,
      tradeRequestSchema.parse({ tradeId: `k${++serial}`, tokenAddress, side: "buy", ...more }),
      caps as never,
    );

  expect((await place({ amountLamports: String(2n * SOL) })).error).toMatch(/cap of 1 SOL per order/);
  expect((await place({ minOut: "1" })).error).toMatch(/slippage is over/);
  expect((await place({ tradingPreferences: { slippagePercentage: 6 } })).error).toMatch(/cap of 5%/);
  expect((await place({ tradingPreferences: { mevProtection: true } })).error).toMatch(/tip with the priority fee/);
  expect((await place({ exits: { sl_trigger_percentage: 1, sl_sell_percentage: 100 } })).code).toBe("apiKey.forbidden");
  const allowed = await place({ amountLamports: String(SOL) });
  expect(BigInt(allowed.minOut!)).toBe((BigInt(allowed.expectedOut!) * 95n) / 100n);
  expect((await place({ amountLamports: String(SOL) })).error).toMatch(/1.5 SOL in 24 hours/);
  await rig.clock.advance(1_000);
  expect((await place({ side: "sell", amount: 100, minOut: "0" })).error).toMatch(/slippage is over/);
});
