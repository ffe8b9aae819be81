import { describe, expect, test, vi } from "vitest";
import { restingRequestSchema } from "../../protocol/trading/automation";
import { namedAddress } from "../../practice/chain/addresses";
import { Refusal } from "../../protocol/base/errors";
import { NodeError } from "../../server/chain/nodes/nodes";
import { unreachable } from "../support/in-process-node";
import { type Rig, SOL, startRig } from "../support/rig";

const protectedBy = (more = {}) => ({ tradingPreferences: { mevProtection: true, ...more } });

describe("MEV protection", () => {
  test("a protected buy goes to Jito alone, as a bundle, and its tip is a cost", async () => {
    const rig = await startRig();
    const { fill } = await rig.buy(rig.launch(), SOL, protectedBy());
    expect(fill).toMatchObject({ tipLamports: "10000000", networkFeeLamports: "5000" });
    expect(rig.jito.requests).toMatchObject([{ bundleOnly: true }]);
    expect(rig.node.callsOf("sendTransaction")).toEqual([]);
    expect(BigInt(rig.positions()[0]!.costLamports)).toBe(
      BigInt(fill!.swapLamports) + 10_005_000n + BigInt(fill!.otherCostLamports),
    );
  });

  test("a burst of protected orders keeps to Jito's rate limit, and an exit does not wait behind it", async () => {
    const rig = await startRig();
    const [guarded, other] = [rig.launch(), rig.launch()];
    await rig.engine.settings.change(rig.userId, { exitPreferences: { mevProtection: true } });
    await rig.buy(guarded, SOL, { exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 } });
    const burst = await Promise.all(
      [1, 2, 3, 4].map(() => rig.place({ side: "buy", tokenAddress: other, ...protectedBy() })),
    );
    rig.world.drills.move({ mint: guarded, percent: -30 });
    await rig.clock.advance(400);
    expect(rig.tokensOnChain(guarded)).toBe(0n);
    await rig.clock.advance(5_000);
    for (const { tradeId } of burst) expect((await rig.order(tradeId)).status).toBe("filled");
    expect(rig.jito.requests.filter(({ admitted }) => !admitted)).toEqual([]);
  });

  test("a protected exit is never a bundle, and goes to the nodes when Jito is down", async () => {
    const rig = await startRig();
    const mint = rig.launch();
    await rig.engine.settings.change(rig.userId, { exitPreferences: { mevProtection: true } });
    await rig.buy(mint, SOL, { exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 } });
    rig.jito.down = true;
    rig.world.drills.move({ mint, percent: -30 });
    await rig.clock.advance(400);
    expect(rig.jito.requests).toMatchObject([{ bundleOnly: false }]);
    expect(rig.tokensOnChain(mint)).toBe(0n);
  });

  test("a protected sale pays a priority fee as well as its tip", async () => {
    const rig = await startRig();
    const mint = rig.launch();
    await rig.buy(mint, SOL);
    const { fill } = await rig.sell(mint, 50, protectedBy());
    expect(fill).toMatchObject({ tipLamports: "10000000", networkFeeLamports: "105000" });
  });

  test.each([
    new Refusal("service.unavailable", "Jito answered 429."),
    new Refusal("chain.unavailable", "Jito refused the transaction."),
  ])("a protected sale goes to the nodes, with a warning, after: $message", async (refusal) => {
    const rig = await startRig();
    const mint = rig.launch();
    await rig.buy(mint, SOL);
    vi.spyOn(rig.jito, "send").mockRejectedValue(refusal);
    expect((await rig.sell(mint, 100, protectedBy())).status).toBe("filled");
    const messages = await rig.engine.inbox.list(rig.userId);
    expect(messages.filter(({ title }) => title === "Sent without MEV protection")).toHaveLength(1);
    expect(rig.engine.health.services()).toContainEqual(expect.objectContaining({ id: "jito", state: "down" }));
  });

  test.each([
    ["it is stale", {}, (rig: Rig) => rig.clock.advance(3_000), "expired"],
    ["a restart", { BUY_STALE_SECONDS: "20" }, (rig: Rig) => rig.restart(), "expired"],
    ["a panic", { BUY_STALE_SECONDS: "20" }, (rig: Rig) => rig.engine.halts.halt(rig.userId), "expired"],
    ["3 s, if the setting allows 20", { BUY_STALE_SECONDS: "20" }, (rig: Rig) => rig.clock.advance(3_000), "filled"],
  ])("a bundle misses its price, and the coin falls after %s", async (_, env, meanwhile, status) => {
    const rig = await startRig({ env });
    const mint = rig.launch();
    await rig.engine.orderService.arm(rig.wallet, mint);
    rig.node.drops = () => true;
    rig.world.drills.move({ mint, percent: 30 });
    const { tradeId } = await rig.place({ side: "buy", tokenAddress: mint, ...protectedBy() });
    rig.node.drops = () => false;
    await meanwhile(rig);
    rig.world.drills.move({ mint, percent: -50 });
    await rig.clock.advance(45_000);
    expect((await rig.order(tradeId)).status).toBe(status);
  });

  test("protected buys leave after the clock is set back", async () => {
    const rig = await startRig();
    const mint = rig.launch();
    await rig.buy(mint, SOL / 10n, protectedBy());
    await rig.clock.advance(1_000);
    rig.clock.setBack(3_600_000);
    expect((await rig.buy(mint, SOL / 10n, protectedBy())).status).toBe("filled");
  });
});

test("fees and tips are not read while nobody trades, and a stop does not wait for them", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.engine.settings.change(rig.userId, {
    tradingPreferences: { autoPriorityFee: true, autoBribe: true },
    exitPreferences: { autoPriorityFee: true, mevProtection: true },
  });
  await rig.buy(mint, SOL, { exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 } });
  await rig.clock.advance(70_000);
  const tipReads = vi.spyOn(rig.jito, "tipFloor");
  rig.node.calls = [];
  for (let moves = 0; moves < 3; moves++) {
    rig.world.drills.move({ mint, percent: 1 });
    await rig.clock.advance(11_000);
  }
  expect([rig.node.callsOf("getRecentPrioritizationFees"), tipReads.mock.calls]).toEqual([[], []]);

  rig.node.intercept = (method, _, answer) =>
    method === "getRecentPrioritizationFees" ? new Promise(() => {}) : answer();
  rig.world.drills.move({ mint, percent: -40 });
  await rig.clock.advance(400);
  expect(rig.tokensOnChain(mint)).toBe(0n);
});

test("automatic fees and tips follow the market, up to their caps", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const [autoFee, autoTip] = [{ tradingPreferences: { autoPriorityFee: true } }, protectedBy({ autoBribe: true })];
  const charge = (prioritizationFee: number) => {
    rig.node.intercept = (method, _, answer) =>
      method === "getRecentPrioritizationFees" ? [{ slot: 1, prioritizationFee }] : answer();
  };
  charge(2_000_000);
  await rig.buy(mint, SOL / 10n, autoFee);
  await rig.buy(mint, SOL / 10n, autoTip);
  await rig.clock.advance(1_000);
  expect((await rig.buy(mint, SOL / 10n, autoFee)).fill!.networkFeeLamports).toBe("305000");
  expect((await rig.buy(mint, SOL / 10n, autoTip)).fill!.tipLamports).toBe("100000");

  charge(9e12);
  rig.jito.tips = [{ landed_tips_75th_percentile: 3 }];
  await rig.clock.advance(11_000);
  expect((await rig.buy(mint, SOL / 10n, autoFee)).fill!.networkFeeLamports).toBe("5005000");
  expect((await rig.buy(mint, SOL / 10n, autoTip)).fill!.tipLamports).toBe("5000000");
});

test("the platform fee is charged less its cashback, and not at all while the treasury is empty", async () => {
  const treasury = namedAddress("treasury");
  const rig = await startRig({ env: { TREASURY_ADDRESS: treasury, PLATFORM_FEE_PERCENT: "1" } });
  const mint = rig.launch();
  expect((await rig.buy(mint, SOL)).fill).toMatchObject({ platformFeeLamports: "0" });
  rig.world.chain.fund(treasury, SOL);
  await rig.clock.advance(1_000);
  expect((await rig.buy(mint, SOL)).fill).toMatchObject({
    platformFeeLamports: "2000000",
    cashbackLamports: "8000000",
    otherCostLamports: "0",
  });
  expect(rig.lamportsOnChain(treasury)).toBe(SOL + 2_000_000n);
  const { expectedOut, fill } = await rig.sell(mint, 100, { minOut: "0" });
  expect(Number(fill!.platformFeeLamports)).toBeCloseTo(Number(expectedOut) * 0.002, -1);
});

test("no sale spends half of its proceeds on fees, whatever asked for it", async () => {
  const rig = await startRig();
  const { settings, resting } = rig.engine;
  const mint = rig.launch();
  await rig.buy(mint, SOL / 10n, { exits: { tp1_trigger_percentage: 20, tp1_sell_percentage: 1 } });
  await settings.change(rig.userId, { tradingPreferences: { mevProtection: true, bribeAmountSol: 0.01 } });
  await settings.change(rig.userId, { exitPreferences: { mevProtection: true } });
  const marketCapUsd = Math.round(rig.positions()[0]!.marketcapUSD! * 2);
  const request = { id: "dust", tokenAddress: mint, marketCapUsd, side: "sell", amount: 1 };
  await resting.place(rig.userId, restingRequestSchema.parse(request));
  await rig.sell(mint, 1);
  for (const percent of [50, 100]) {
    rig.world.drills.move({ mint, percent });
    await rig.clock.advance(2_000);
  }
  await rig.sell(mint, 100);

  const sales = rig.db.selectFrom("orders").where("action", "=", "sell").orderBy("created_at");
  const rows = await sales.select(["origin", "status", "route", "tip_lamports"]).execute();
  expect(rows.map((row) => Object.values(row).join(" "))).toEqual([
    "manual filled rpc 0",
    "exit filled rpc 0",
    "resting filled rpc 0",
    "manual filled jito 10000000",
  ]);
});

describe("with two nodes", () => {
  const stale = (reply: unknown) => {
    const { context, value } = (reply ?? {}) as { context?: { slot: number }; value?: unknown };
    return context
      ? { context: { slot: context.slot - 500 }, value: Array.isArray(value) ? value.map(() => null) : value }
      : reply;
  };

  test.each([
    ["is down", () => Promise.reject(unreachable())],
    ["limits us", () => Promise.reject(new NodeError("The Solana node is limiting our requests.", 5_000))],
    [
      "lags",
      (method: string, _: unknown, answer: () => unknown) => (method === "sendTransaction" ? "lost" : stale(answer())),
    ],
  ])("orders fill while the first %s", async (_, trouble) => {
    const rig = await startRig({}, { spareNodes: 1 });
    const mint = rig.launch();
    rig.node.intercept = trouble;
    expect((await rig.buy(mint)).status).toBe("filled");
    expect((await rig.sell(mint, 100)).status).toBe("filled");
  });

  test("a node that has lost its history cannot expire an order that the other knows", async () => {
    const rig = await startRig({}, { spareNodes: 1 });
    const { tradeId } = await rig.place({ side: "buy", tokenAddress: rig.launch() });
    await rig.restart(() => rig.clock.advance(200_000));
    rig.node.intercept = (method, _, answer) =>
      method === "getSignatureStatuses"
        ? { context: { slot: rig.world.chain.slot }, value: [null] }
        : method === "getTransaction"
          ? null
          : answer();
    await rig.clock.advance(2_000);
    expect((await rig.order(tradeId)).status).toBe("filled");
  });
});

test("a node that asks us to wait gets no more reads of that kind until then, and sends go on", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.engine.orderService.arm(rig.wallet, mint);
  rig.node.intercept = (method, _, answer) =>
    method === "sendTransaction" ? answer() : Promise.reject(new NodeError("Limited.", 10_000));
  rig.node.calls = [];
  const { tradeId } = await rig.place({ side: "buy", tokenAddress: mint });
  await rig.clock.advance(5_000);
  expect(rig.node.callsOf("getSignatureStatuses")).toHaveLength(1);
  expect(rig.node.callsOf("sendTransaction").length).toBeGreaterThan(1);
  rig.node.intercept = (_method, _params, answer) => answer();
  await rig.clock.advance(6_000);
  expect((await rig.order(tradeId)).status).toBe("filled");
});

test("at one send a second, a panic's five sales leave one a second, and repeats take none of their turns", async () => {
  const rig = await startRig();
  const mints = Array.from({ length: 5 }, () => rig.launch());
  for (const mint of mints) await rig.buy(mint);
  rig.node.practice.set({ provider: "helius-free" });
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(5_400);
  expect(mints.map((mint) => rig.tokensOnChain(mint))).toEqual([0n, 0n, 0n, 0n, 0n]);
});
