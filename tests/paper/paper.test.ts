import { expect, test, vi } from "vitest";
import { Vault } from "../../server/wallets/vault";
import { jupiterRig } from "../jupiter/support";
import { newKey, startFundsRig } from "../support/funds-rig";
import { SOL, startRig } from "../support/rig";
import { addPaperWallet } from "./support";
import { unreachable } from "../support/in-process-node";

const STOP = { exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 } };
const NETWORK_FEE = 105_000n;

async function start() {
  const rig = await startRig();
  const paper = await addPaperWallet(rig);
  const mint = rig.launch();
  const place = (more = {}) =>
    rig.place({ walletId: paper.id, side: "buy", tokenAddress: mint, amountLamports: String(SOL), ...more });
  async function outcomeOf({ tradeId }: { tradeId: string }) {
    await rig.clock.advance(1_600);
    return rig.order(tradeId);
  }
  return { rig, paper, mint, place, outcomeOf };
}

test("a paper buy, its stop and a restart: nothing is signed or sent", async ({ onTestFinished }) => {
  const { rig, paper, mint } = await start();
  const sign = vi.spyOn(Vault.prototype, "sign");
  onTestFinished(() => sign.mockRestore());
  const landed: unknown[] = [];
  rig.world.chain.produced.listen(({ external }) => landed.push(...external));

  expect(await paper.buy(mint, SOL, STOP)).toMatchObject({ status: "filled", paper: true, signature: null });
  const balance = paper.balance();
  await rig.restart();
  await rig.clock.advance(2_000);
  expect([paper.balance(), rig.positions()]).toMatchObject([balance, [{ mint, paper: true }]]);

  rig.world.drills.move({ mint, percent: -30 });
  await rig.clock.advance(6_000);
  expect(rig.positions()).toEqual([]);
  const [funds] = rig.engine.portfolio.fundsOf(rig.userId).filter(({ walletId }) => walletId === paper.id);
  expect(paper.balance() - 10n * SOL).toBe(BigInt(funds!.realisedLamports));
  expect([sign.mock.calls, landed]).toEqual([[], []]);
  expect((await rig.engine.inbox.list(rig.userId)).map(({ title }) => title)).toEqual([
    expect.stringMatching(/^Paper: Exit fired/),
    expect.stringMatching(/^Paper: Bought/),
  ]);
});

test("an order lands after the default delay, and then after the median of the real orders", async () => {
  const { rig, mint, place } = await start();
  const tookMs = async ({ tradeId }: { tradeId: string }) => {
    await rig.clock.advance(2_000);
    const { receivedAt, settledAt } = await rig.order(tradeId);
    return Date.parse(settledAt!) - Date.parse(receivedAt);
  };
  expect(await tookMs(await place())).toBe(1_500);
  const real = [];
  for (let count = 0; count < 3; count++) real.push(await tookMs(await rig.buy(mint)));
  await rig.restart();
  expect(await tookMs(await place())).toBe(real.sort((a, b) => a - b)[1]);
});

test.each([
  ["fails and pays its network fee", false, { status: "failed", code: "order.priceMoved" }, NETWORK_FEE],
  ["never lands if it is protected", true, { status: "expired", fill: null }, 0n],
])("a buy that the price outruns %s", async (_, mevProtection, outcome, spent) => {
  const { rig, paper, mint, place, outcomeOf } = await start();
  const order = await place({ tradingPreferences: { slippagePercentage: 5, mevProtection } });
  rig.world.drills.move({ mint, percent: 20 });
  expect(await outcomeOf(order)).toMatchObject(outcome);
  expect(paper.balance()).toBe(10n * SOL - spent);
});

test.each(["migrating", "in its pool"])("a buy on a curve fails if the coin is %s when it lands", async (stage) => {
  const { rig, paper, mint, place, outcomeOf } = await start();
  const order = await place({ tradingPreferences: { slippagePercentage: 100 } });
  const coin = rig.world.floor.coins.get(mint)!;
  rig.world.floor.complete(coin);
  if (stage === "in its pool") rig.world.floor.migrate(coin);
  expect(await outcomeOf(order)).toMatchObject({ status: "failed", error: expect.stringContaining("curve completed") });
  expect(paper.balance()).toBe(10n * SOL - NETWORK_FEE);
});

test("a buy that is larger than the rest of the curve pays only for the rest", async () => {
  const { rig, mint } = await start();
  const rich = await addPaperWallet(rig, 1_000n * SOL);
  const { fill, expectedOut } = await rich.buy(mint, 500n * SOL);
  expect(fill!.tokensRaw).toBe(expectedOut);
  expect(rich.balance()).toBeGreaterThan(900n * SOL);
});

test("a short curve pays a paper stop what it holds once, and no more until someone buys", async () => {
  const rig = await startRig();
  const paper = await addPaperWallet(rig);
  const mint = rig.launch({ kind: "mayhem" });
  await rig.buy(mint, SOL);
  await paper.buy(mint, SOL, STOP);
  const position = () => rig.positions().find(({ paper }) => paper);
  const bought = Number(position()!.balanceRaw);
  rig.world.drills.drain({ mint });
  await rig.clock.advance(6_000);
  const balance = paper.balance();
  await rig.restart();
  await rig.clock.advance(10_000);
  expect(Number(position()!.balanceRaw) / bought).toBeCloseTo(0.5, 1);
  expect([paper.balance(), position()!.valueLamports]).toEqual([balance, "0"]);
  expect(await paper.sell(mint, 100)).toMatchObject({ status: "refused", code: "coin.outOfSol" });

  rig.world.drills.trade({ mint, side: "buy" });
  await rig.clock.advance(6_000);
  expect(position()).toBeUndefined();
});

test("nothing fills on a stale price", async () => {
  const { rig, paper, place } = await start();
  vi.spyOn(rig.engine.landingDelay, "current").mockReturnValue({ ms: 6_000, orders: 1 });
  const { tradeId } = await place();
  rig.node.drops = () => true;
  rig.node.intercept = () => {
    throw unreachable();
  };
  await rig.clock.advance(6_100);
  expect(await rig.order(tradeId)).toMatchObject({
    status: "expired",
    error: expect.stringContaining("no current price"),
  });
  expect(paper.balance()).toBe(10n * SOL);
});

test("an order that a restart interrupts expires, and its repeat is that same order", async () => {
  const { rig, paper, place, outcomeOf } = await start();
  await place({ tradeId: "once" });
  await rig.restart();
  expect(await outcomeOf(await place({ tradeId: "once" }))).toMatchObject({ status: "expired" });
  expect(paper.balance()).toBe(10n * SOL);
});

test("pending buys reserve their SOL, and two that land together pay one rent", async () => {
  const { place, outcomeOf } = await start();
  const four = { amountLamports: String(4n * SOL) };
  const orders = [await place(four), await place(four), await place(four)];
  expect(orders[2]).toMatchObject({ status: "refused", code: "wallet.insufficientFunds", paper: true });
  const [first, second] = [await outcomeOf(orders[0]!), await outcomeOf(orders[1]!)];
  expect(BigInt(first.fill!.rentLamports)).toBeGreaterThan(0n);
  expect(second.fill).toMatchObject({ rentLamports: "0", otherCostLamports: "0" });
});

test("a coin that only Jupiter trades is quoted again at the landing", async () => {
  const { rig, mint, jupiter, pass } = await jupiterRig();
  const { id } = await addPaperWallet(rig);
  const terms = { amountLamports: String(SOL), tradingPreferences: { slippagePercentage: 20 } };
  const { tradeId, expectedOut } = await rig.place({ walletId: id, side: "buy", tokenAddress: mint, ...terms });
  const later = String((BigInt(expectedOut!) * 9n) / 10n);
  jupiter.tamper = (build) => (build.outAmount = later);
  await pass(2_000);
  expect(await rig.order(tradeId)).toMatchObject({ status: "filled", venue: "jupiter", fill: { tokensRaw: later } });
});

test("paper holdings of Jupiter's coins never make a real holding's price stale", async () => {
  const { rig, mint, standIn, buy, pass } = await jupiterRig({ JUPITER_REQUESTS_PER_MINUTE: "30" });
  const { id: walletId } = await addPaperWallet(rig);
  await buy();
  for (const tokenAddress of [mint, ...["A", "B", "C"].map((symbol) => standIn.launch({ symbol }).mint)]) {
    const { tradeId } = await rig.place({ walletId, side: "buy", tokenAddress });
    await pass(32_000);
    expect(await rig.order(tradeId)).toMatchObject({ status: "filled", error: null });
  }
  for (let second = 0; second < 30; second++) {
    await pass(1_000);
    expect(rig.positions().find(({ paper }) => !paper)!.priceStatus).toBe("polled");
  }
  const { tradeId } = await rig.place({ walletId, side: "sell", amount: 100, tokenAddress: mint });
  await pass(2_000);
  expect(await rig.order(tradeId)).toMatchObject({ status: "filled" });
});

async function startWithApi() {
  const funds = await startFundsRig();
  const user = await funds.signIn("practice");
  const { body: wallet } = await user.call("POST", "/wallets", { walletName: "Paper", paper: true, balanceSol: 5 });
  const mint = funds.rig.launch();
  const trade = async (walletId: string, terms: object) => {
    const { tradeId } = await funds.rig.place({ tokenAddress: mint, walletId, ...terms });
    await funds.rig.clock.advance(1_600);
    return funds.rig.order(tradeId);
  };
  return { ...funds, user, wallet, mint, trade, buy: { side: "buy", amountLamports: String(SOL) } };
}

test("a paper wallet has no address or key, and cannot be funded or withdrawn from", async () => {
  const { user, wallet } = await startWithApi();
  expect(wallet).toMatchObject({ paper: true, walletAddress: "", startingLamports: String(5n * SOL) });
  const withdrawal = { withdrawalId: "w", to: newKey().address, amountLamports: "1000000" };
  for (const path of ["export", "play-money", "withdrawals/preview", "withdrawals"])
    expect((await user.call("POST", `/wallets/${wallet.id}/${path}`, withdrawal)).body.code, path).toBe("wallet.paper");

  const refusalOf = async (more: object) =>
    (await user.call("POST", "/wallets", { walletName: "P", ...more })).body.error;
  expect(await refusalOf({ paper: true, privateKey: newKey().text })).toMatch(/privateKey.*no key/);
  expect(await refusalOf({ paper: true, balanceSol: -1 })).toMatch(/balanceSol.*from 0.01/);
  expect(await refusalOf({ paper: "yes" })).toMatch(/paper.*true or false/);
  expect(await refusalOf({})).toMatch(/privateKey.*is required/);
});

test("paper losses and stakes count towards the paper limits, and towards no real figure", async () => {
  const { rig, user, wallet, mint, trade, buy } = await startWithApi();
  await user.call("PATCH", "/settings", { limits: { dailyLossSol: 0.2, maxCoinSol: 1.5 } });
  await trade(wallet.id, buy);
  expect(await trade(wallet.id, buy)).toMatchObject({ code: "limit.exceeded" });
  expect(await trade(rig.wallet.id, buy)).toMatchObject({ status: "filled", paper: false });
  rig.world.drills.move({ mint, percent: -40 });
  await rig.clock.advance(500);
  const { realisedLamports } = (await trade(wallet.id, { side: "sell", amount: 100 })).fill!;

  expect(await user.get("/automations")).toMatchObject({
    realisedTodayLamports: "0",
    lossLocked: false,
    paper: { realisedTodayLamports: realisedLamports, lossLocked: true },
  });
  expect((await user.get("/history/daily")).days).toMatchObject([{ realisedLamports: "0", trades: 1 }]);
  expect((await user.get("/history/daily?paper=true")).days).toMatchObject([{ realisedLamports, trades: 2 }]);
  expect(await trade(wallet.id, buy)).toMatchObject({ error: expect.stringContaining("locked until midnight") });
  expect(await trade(rig.wallet.id, { ...buy, amountLamports: String(SOL / 10n) })).toMatchObject({ status: "filled" });
});

test("a reset gives a fresh wallet in the same place, with the same strategy, and keeps the history", async () => {
  const { rig, user, wallet, mint, trade, buy, restart } = await startWithApi();
  const strategy = await rig.engine.strategies.create(user.id, { name: "Stop", ...STOP.exits });
  await user.call("PUT", `/wallets/${wallet.id}/strategy`, { strategyId: strategy.id });
  await user.call("PUT", `/wallets/${wallet.id}/activate`);
  await rig.clock.advance(1);
  await user.addWallet("Later");
  await rig.place({ tokenAddress: mint, ...buy });
  expect((await user.call("POST", `/wallets/${wallet.id}/reset`)).body.code).toBe("order.conflict");
  await trade(wallet.id, buy);

  const names = async () => (await user.get("/wallets")).map(({ walletName }: typeof wallet) => walletName);
  const before = await names();
  const { body: fresh } = await user.call("POST", `/wallets/${wallet.id}/reset`, { balanceSol: 2 });
  expect(fresh).toMatchObject({ isActive: true, paper: true, automation_strategy_id: strategy.id });
  expect([await names(), rig.positions()]).toEqual([before, []]);
  await restart();
  expect([await names(), rig.positions(), await user.get("/wallets/archive")]).toEqual([before, [], []]);
  const funds = { walletId: fresh.id, balanceLamports: String(2n * SOL), realisedLamports: "0" };
  expect(rig.engine.portfolio.fundsOf(user.id)).toContainEqual(expect.objectContaining(funds));
  expect(await user.get("/orders")).toMatchObject([{ paper: true }, { paper: true }]);
  expect((await user.call("POST", `/wallets/${rig.wallet.id}/reset`)).body.code).toBe("wallet.paper");
});

test("deleting the active paper wallet makes no real wallet active", async () => {
  const { rig, user, wallet, mint, buy } = await startWithApi();
  await user.call("PUT", `/wallets/${wallet.id}/activate`);
  expect((await user.call("DELETE", `/wallets/${wallet.id}`)).status).toBe(200);
  expect(await rig.place({ tokenAddress: mint, ...buy })).toMatchObject({ status: "refused", code: "wallet.none" });
});
