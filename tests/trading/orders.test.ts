import { describe, expect, test } from "vitest";
import { unreachable } from "../support/in-process-node";
import { outsider } from "../support/outsider";
import { type Rig, SOL, startRig } from "../support/rig";

const buyOf = (mint: string, more = {}) => ({
  side: "buy",
  tokenAddress: mint,
  amountLamports: String(SOL / 2n),
  ...more,
});
const sentWires = (rig: Rig) => new Set(rig.node.callsOf("sendTransaction").map(({ params }) => params[0]));
const loseSends = (rig: Rig, until = Infinity) => {
  rig.node.intercept = (method, _, answer) =>
    method === "sendTransaction" && rig.clock.now() < until ? "lost" : answer();
};

describe.each([
  ["an SPL Token mint", { token2022: false }],
  ["a Token-2022 mint", { token2022: true }],
  ["a cashback coin", { cashback: true }],
])("%s", (_, kind) => {
  test("is bought, listed and sold through graduation, with every lamport accounted for", async () => {
    const rig = await startRig();
    const mint = rig.launch(kind);
    const start = rig.lamportsOnChain();
    const orders = [await rig.buy(mint, SOL / 2n), await rig.sell(mint, 30)];
    expect(rig.positions()).toMatchObject([{ mint, symbol: "PEPE", balanceRaw: String(rig.tokensOnChain(mint)) }]);

    rig.world.drills.graduate({ mint });
    await rig.clock.advance(1_000);
    orders.push(await rig.buy(mint, SOL), await rig.sell(mint, 100));
    expect(orders.map(({ status, venue }) => `${status} ${venue}`)).toEqual([
      "filled pump",
      "filled pump",
      "filled pumpswap",
      "filled pumpswap",
    ]);
    for (const { side, fill, expectedOut } of orders)
      expect(side === "buy" ? fill!.tokensRaw : fill!.swapLamports).toBe(expectedOut);
    expect(SOL / 2n - BigInt(orders[0]!.fill!.swapLamports)).toBeLessThanOrEqual(2n);
    expect(rig.positions()).toEqual([]);

    await rig.clock.advance(5_000);
    expect(rig.world.chain.get(rig.holdingOf(mint))).toBeUndefined();
    const rent = (await rig.db.selectFrom("fills").select("rent_lamports").execute()).reduce(
      (all, row) => all + BigInt(row.rent_lamports),
      0n,
    );
    const [funds] = rig.engine.portfolio.fundsOf(rig.userId);
    expect(BigInt(funds!.realisedLamports) - rent).toBe(rig.lamportsOnChain() - start);
    expect(funds!.balanceLamports).toBe(String(rig.lamportsOnChain()));
  });
});

test("an armed order reads nothing from the node, and is in the store before it is sent", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.engine.orderService.arm(rig.wallet, mint);
  await rig.clock.advance(1_500);
  rig.node.calls = [];
  let storedAtSend;
  rig.node.intercept = async (method, _, answer) => {
    if (method === "sendTransaction") storedAtSend = await rig.db.selectFrom("orders").select("wire").execute();
    return answer();
  };
  await rig.place(buyOf(mint));
  await rig.clock.advance(0);
  expect(rig.node.calls.map(({ method }) => method)).toEqual(["sendTransaction"]);
  expect(storedAtSend).toEqual([{ wire: rig.node.calls[0]!.params[0] }]);
});

test("a node that knows nothing for 12 s leaves the order pending, and then it fills once", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const start = rig.lamportsOnChain();
  loseSends(rig, rig.clock.now() + 11_000);
  const { tradeId } = await rig.place(buyOf(mint));
  await rig.clock.advance(5_500);
  expect((await rig.order(tradeId)).status).toBe("pending");
  await rig.clock.advance(8_000);
  const { status, fill } = await rig.order(tradeId);
  expect(status).toBe("filled");
  expect(sentWires(rig).size).toBe(1);
  expect(start - rig.lamportsOnChain()).toBe(
    SOL / 2n + 105_000n + BigInt(fill!.rentLamports) + BigInt(fill!.otherCostLamports),
  );
});

test("a buy that reverts is failed in words, opens no position, and books its fee", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const { tradeId } = await rig.place(buyOf(mint, { exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 } }));
  rig.world.drills.move({ mint, percent: 40 });
  await rig.clock.advance(1_000);
  expect(await rig.order(tradeId)).toMatchObject({
    status: "failed",
    code: "order.priceMoved",
    error: "The price moved past your slippage limit.",
    fill: { networkFeeLamports: "105000", realisedLamports: "-105000", tokensRaw: "0" },
  });
  expect(rig.positions()).toEqual([]);
  expect(rig.engine.exits.runner.all()).toEqual([]);
  expect(rig.engine.portfolio.fundsOf(rig.userId)[0]!.realisedLamports).toBe("-105000");
});

describe("an order that never lands", () => {
  async function lostOrder() {
    const rig = await startRig();
    const mint = rig.launch();
    loseSends(rig);
    const { tradeId } = await rig.place(buyOf(mint));
    return { rig, mint, tradeId, lastValid: rig.engine.outbox.pending()[0]!.last_valid_height };
  }

  test("expires only once the finalized height has passed it, with nothing spent", async () => {
    const { rig, tradeId, lastValid } = await lostOrder();
    while (rig.world.chain.slot - 32 < lastValid) await rig.clock.advance(300);
    expect((await rig.order(tradeId)).status).toBe("pending");
    await rig.clock.advance(1_000);
    expect(await rig.order(tradeId)).toMatchObject({ status: "expired", fill: null });
    expect(rig.lamportsOnChain()).toBe(10n * SOL);
    expect(rig.engine.outbox.reservedLamports(rig.wallet.id)).toBe(0n);
  });

  test("stays pending for as long as no node answers", async () => {
    const { rig, tradeId } = await lostOrder();
    rig.node.intercept = () => Promise.reject(unreachable());
    await rig.clock.advance(180_000);
    expect((await rig.order(tradeId)).status).toBe("pending");
  });

  test("is not expired on the word of a history search that lags", async () => {
    const { rig, tradeId } = await lostOrder();
    const behind = { context: { slot: rig.world.chain.slot }, value: [null] };
    rig.node.intercept = (method, _, answer) =>
      method === "getSignatureStatuses" ? behind : method === "sendTransaction" ? "lost" : answer();
    await rig.clock.advance(120_000);
    expect((await rig.order(tradeId)).status).toBe("pending");
  });

  test("is sent after a restart, as the same bytes", async () => {
    const { rig, tradeId } = await lostOrder();
    await rig.restart(async () => void (rig.node.intercept = (_method, _params, answer) => answer()));
    await rig.clock.advance(2_000);
    expect((await rig.order(tradeId)).status).toBe("filled");
    expect(sentWires(rig).size).toBe(1);
  });
});

test("an order that landed during a long outage is found in history at start-up", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const { tradeId } = await rig.place(buyOf(mint));
  await rig.restart(() => rig.clock.advance(200_000));
  await rig.clock.advance(2_000);
  expect((await rig.order(tradeId)).status).toBe("filled");
  expect(rig.positions()).toMatchObject([{ balanceRaw: String(rig.tokensOnChain(mint)), unknownCostRaw: "0" }]);
});

test("a repeated tradeId gets the first order, at once, later and after a restart; another order cannot reuse it", async () => {
  const rig = await startRig();
  const request = buyOf(rig.launch(), { tradeId: "same" });
  const repeats = await Promise.all([rig.place(request), rig.place(request)]);
  await rig.clock.advance(1_000);
  await rig.engine.wallets.activate(rig.userId, rig.engine.wallets.of(rig.userId)[1]!.id);
  repeats.push(await rig.place(request));
  await rig.restart();
  repeats.push(await rig.place(request));
  expect(new Set(repeats.map(({ signature }) => signature)).size).toBe(1);
  expect(sentWires(rig).size).toBe(1);
  await expect(rig.place({ ...request, amountLamports: "1000" })).rejects.toMatchObject({ code: "order.conflict" });
});

test("a refused order stays refused when it is repeated after the cause has gone", async () => {
  const rig = await startRig();
  const request = buyOf(rig.launch(), { tradeId: "big", amountLamports: String(20n * SOL) });
  expect((await rig.trade(request)).code).toBe("wallet.insufficientFunds");
  outsider(rig).setLamports(100n * SOL);
  expect((await rig.trade(request)).status).toBe("refused");
});

test("two equal buys in one slot are two signatures and two fills", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const placed = await Promise.all([rig.place(buyOf(mint)), rig.place(buyOf(mint))]);
  await rig.clock.advance(1_000);
  const [first, second] = await Promise.all(placed.map(({ tradeId }) => rig.order(tradeId)));
  expect(first!.signature).not.toBe(second!.signature);
  expect(first!.fill!.slot).toBe(second!.fill!.slot);
  expect(BigInt(first!.fill!.tokensRaw) + BigInt(second!.fill!.tokensRaw)).toBe(rig.tokensOnChain(mint));
});

test("pending orders reserve their SOL and their tokens", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const statuses = async (request: object) =>
    (await Promise.all([1, 2].map(() => rig.place(request)))).map(({ status }) => status);
  expect(await statuses(buyOf(mint, { amountLamports: String(6n * SOL) }))).toEqual(["pending", "refused"]);
  await rig.clock.advance(1_000);
  expect(await statuses({ side: "sell", tokenAddress: mint, amount: 100 })).toEqual(["pending", "refused"]);
});

test("selling the stake returns what was put in, and no more than a token's worth over", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint, SOL);
  expect((await rig.sell(mint, "stake")).error).toMatch(/worth less than its stake/);
  rig.world.drills.move({ mint, percent: 100 });
  await rig.sell(mint, "stake");
  const [{ investedLamports, soldLamports }] = rig.positions() as [ReturnType<Rig["positions"]>[0]];
  expect(BigInt(soldLamports) - BigInt(investedLamports)).toBe(0n);
});

test("a preview shows the figures that the order then has", async () => {
  const rig = await startRig();
  const request = {
    tradeId: "previewed",
    side: "buy" as const,
    tokenAddress: rig.launch(),
    amountLamports: String(SOL),
  };
  const preview = await rig.engine.trades.preview(rig.userId, request);
  expect(rig.node.callsOf("sendTransaction")).toEqual([]);
  const { fill, minOut } = await rig.trade({ ...request, minOut: preview.minOut });
  expect(preview).toMatchObject({
    expectedOut: fill!.tokensRaw,
    minOut,
    venueFeeLamports: fill!.venueFeeLamports,
    networkFeeLamports: fill!.networkFeeLamports,
    refusal: null,
  });
  // 0.9877 SOL into virtual reserves of 47.59 SOL.
  expect(preview.priceImpactPercent).toBeCloseTo(2.075, 2);
});

test.each(["pump", "bonk", "believe"])(
  "a %s buy that completes the curve previews what it spends",
  async (launchpad) => {
    const rig = await startRig();
    rig.world.chain.fund(rig.wallet.address, 1_000n * 10n ** 9n);
    const tokenAddress = rig.launch({ launchpad });
    await rig.clock.advance(15_000);
    const buy = (sol: number) => ({
      tradeId: "t",
      side: "buy" as const,
      tokenAddress,
      amountLamports: `${sol}000000000`,
    });
    const [preview, larger] = await Promise.all(
      [300, 600].map((sol) => rig.engine.trades.preview(rig.userId, buy(sol))),
    );
    const { fill } = await rig.trade(buy(300));
    expect(BigInt(preview.amountIn) - BigInt(preview.unspentLamports)).toBe(BigInt(fill!.swapLamports));
    expect(larger.priceImpactPercent).toBe(preview.priceImpactPercent);
  },
);

test("a previewed sale sells the tokens that were shown, or is refused if they have gone", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  const sale = { tradeId: "all", side: "sell" as const, tokenAddress: mint, amount: 100 };
  const { amountIn: tokensRaw } = await rig.engine.trades.preview(rig.userId, sale);
  const { fill: later } = await rig.buy(mint);
  expect((await rig.trade({ ...sale, tokensRaw })).fill!.tokensRaw).toBe(tokensRaw);
  expect(rig.tokensOnChain(mint)).toBe(BigInt(later!.tokensRaw));
  expect(await rig.trade({ ...sale, tradeId: "again", tokensRaw })).toMatchObject({
    status: "refused",
    error: "The holding is now smaller than this sale.",
  });
});

test("a previewed stake is not sold once another sale has returned it", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  rig.world.drills.move({ mint, percent: 200 });
  await rig.clock.advance(1_000);
  const sale = { tradeId: "stake", side: "sell" as const, tokenAddress: mint, amount: "stake" as const };
  const { amountIn: tokensRaw } = await rig.engine.trades.preview(rig.userId, sale);
  await rig.trade({ ...sale, tradeId: "half", amount: 50 });
  expect((await rig.trade({ ...sale, tokensRaw })).error).toBe("This position has already returned its stake.");
});

test("tokens from outside appear with an unknown cost, and 2,500,000 raw units read as 2.5", async () => {
  const rig = await startRig();
  outsider(rig).give(rig.launch(), 2_500_000n);
  await rig.clock.advance(1_000);
  expect(rig.positions()).toMatchObject([
    { balance: 2.5, unknownCostRaw: "2500000", PnLData: { total: null, percentageChange: null } },
  ]);
});

test("SOL and tokens that moved while the server was down are reconciled at start-up", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  await rig.restart(async () => outsider(rig).sellFromAnotherApp(mint, rig.tokensOnChain(mint) / 4n));
  await rig.clock.advance(1_500);
  expect(rig.positions()).toMatchObject([{ balanceRaw: String(rig.tokensOnChain(mint)), realisedLamports: "0" }]);
  expect(rig.engine.portfolio.fundsOf(rig.userId)[0]!.balanceLamports).toBe(String(rig.lamportsOnChain()));
});
