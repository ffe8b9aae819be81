import { VersionedTransaction } from "@solana/web3.js";
import { expect, test, vi } from "vitest";
import { derive, keyOf, namedAddress } from "../../practice/chain/addresses";
import { JupiterStandIn } from "../../practice/jupiter/stand-in";
import { Refusal } from "../../protocol/base/errors";
import { JITO_TIP_ACCOUNTS } from "../../protocol/solana/programs";
import { tradeRequestSchema } from "../../protocol/trading/order";
import { PUMP_PROGRAM } from "../../server/venues/pump/accounts";
import { callJson } from "../support/api-client";
import { SOL, startRig } from "../support/rig";
import { startStack } from "../support/stack";
import { API_KEY, jupiterRig } from "./support";

const CURVE_QUOTE_MINT_AT = 83;
const buying = { side: "buy", amountLamports: String(SOL) };

test("a buy and two sales fill as previewed, through a lookup table, and the books equal the chain", async () => {
  const { rig, jupiter, mint, buy, sell, preview, pass } = await jupiterRig();
  const opening = rig.lamportsOnChain();
  const shown = await preview(buying);
  expect(shown).toMatchObject({ venue: "jupiter", symbol: "OLD", refusal: null });
  expect(shown.priceImpactPercent).toBeCloseTo(1, 1);

  const bought = await buy({ minOut: shown.minOut });
  expect(bought).toMatchObject({ status: "filled", venue: "jupiter", minOut: shown.minOut });
  expect(bought.fill).toMatchObject({
    tokensRaw: shown.expectedOut,
    swapLamports: String(SOL),
    otherCostLamports: "0",
  });
  const [sent] = (
    (await rig.node.transport("getTransaction", [
      bought.signature,
      { commitment: "confirmed", encoding: "base64", maxSupportedTransactionVersion: 0 },
    ])) as { transaction: [string] }
  ).transaction;
  expect(VersionedTransaction.deserialize(Buffer.from(sent, "base64")).message.addressTableLookups).toHaveLength(1);

  const half = await sell(50);
  expect(half.fill).toMatchObject({ tokensRaw: half.amountIn, swapLamports: half.expectedOut });
  expect(rig.positions()[0]!.balanceRaw).toBe(String(rig.tokensOnChain(mint)));
  expect(await sell(100)).toMatchObject({ status: "filled" });
  await pass(1_000);
  expect(rig.positions()).toEqual([]);
  const rent = rig.lamportsOnChain(rig.holdingOf(mint));
  expect(rig.engine.portfolio.fundsOf(rig.userId)[0]!.realisedLamports).toBe(
    String(rig.lamportsOnChain() + rent - opening),
  );
  expect(new Set(jupiter.requests.map(({ key }) => key))).toEqual(new Set([API_KEY]));
});

test("it pays the tip and the platform fee, obeys limits, and a repeated id buys once", async () => {
  const treasury = namedAddress("treasury");
  const { rig, mint, buy, pass } = await jupiterRig({ TREASURY_ADDRESS: treasury, PLATFORM_FEE_PERCENT: "1" });
  rig.world.chain.fund(treasury, SOL);
  await pass(1_000);
  const tips = () => JITO_TIP_ACCOUNTS.reduce((total, address) => total + rig.lamportsOnChain(address), 0n);
  const tipsBefore = tips();
  const request = {
    tradeId: "once",
    tradingPreferences: { mevProtection: true, bribeAmountSol: 0.002, autoBribe: false },
  };
  const [first, second] = await Promise.all([
    rig.place({ ...buying, tokenAddress: mint, ...request }),
    rig.place({ ...buying, tokenAddress: mint, ...request }),
  ]);
  expect(second.signature).toBe(first.signature);
  const { fill } = await buy(request);
  expect(String(rig.tokensOnChain(mint))).toBe(fill!.tokensRaw);
  expect(tips() - tipsBefore).toBe(2_000_000n);
  expect(rig.lamportsOnChain(treasury) - SOL).toBe(BigInt(fill!.platformFeeLamports));
  expect(fill!.platformFeeLamports).not.toBe("0");

  expect((await buy({ amountLamports: String(10_000n * SOL) })).code).toMatch(
    /limit.exceeded|wallet.insufficientFunds/,
  );
  await rig.engine.halts.halt(rig.userId);
  expect(await buy()).toMatchObject({ status: "refused", code: "limit.halted" });
});

test("the chain enforces our minimum, whatever Jupiter wrote into the swap", async () => {
  const { rig, jupiter, standIn, mint, pass } = await jupiterRig();
  jupiter.tamper = ({ swapInstruction: swap }) =>
    (swap.data = Buffer.from(swap.data, "base64").fill(0, 16, 24).toString("base64"));
  rig.node.intercept = (method, _, answer) => {
    if (method === "sendTransaction") {
      rig.node.intercept = (_method, _params, plain) => plain();
      standIn.move({ mint, percent: 20 });
    }
    return answer();
  };
  const tradingPreferences = { slippagePercentage: 5, mevProtection: false };
  const { tradeId } = await rig.place({ ...buying, tokenAddress: mint, tradingPreferences });
  await pass(2_000);
  expect(await rig.order(tradeId)).toMatchObject({ status: "failed", code: "order.priceMoved" });
  expect(rig.tokensOnChain(mint)).toBe(0n);
});

test("a quote that the route cannot honour is refused before signing", async () => {
  const { jupiter, buy } = await jupiterRig();
  jupiter.tamper = (build) => (build.outAmount += "0");
  expect(await buy()).toMatchObject({ status: "refused", code: "order.priceMoved", signature: null });
});

test("two sales at once never sell the same tokens, and a stake is covered", async () => {
  const { rig, standIn, mint, buy, sell, pass } = await jupiterRig();
  await buy({ amountLamports: String(2n * SOL) });
  standIn.move({ mint, percent: 900 });
  const stake = BigInt(rig.positions()[0]!.investedLamports);
  const returned = BigInt((await sell("stake")).fill!.swapLamports);
  expect(returned).toBeGreaterThan(stake);
  expect(returned).toBeLessThan((stake * 105n) / 100n);

  const left = rig.tokensOnChain(mint);
  await Promise.all([1, 2].map(() => rig.place({ side: "sell", tokenAddress: mint, amount: 50 })));
  await pass(2_000);
  expect(Number(rig.tokensOnChain(mint))).toBeCloseTo(Number(left) / 4, -1);
});

test("a slow Jupiter holds up no other order of the wallet", async () => {
  const { rig, jupiter, mint } = await jupiterRig();
  let release = () => {};
  jupiter.instead = () => new Promise((resolve) => (release = () => resolve(undefined)));
  const onCurve = rig.launch();
  const slow = rig.place({ ...buying, tokenAddress: mint });
  await vi.waitFor(() => expect(jupiter.requests).toHaveLength(1), 20_000);
  expect(await rig.place({ ...buying, tokenAddress: onCurve })).toMatchObject({ status: "pending", venue: "pump" });
  expect(jupiter.requests).toHaveLength(1);
  release();
  expect(await slow).toMatchObject({ status: "pending", venue: "jupiter" });
});

test("each of Jupiter's failures is refused with its cause, and never with the key", async () => {
  const { jupiter, buy } = await jupiterRig();
  const cases = [
    [400, { error: `No routes found for ${API_KEY}` }, "coin.unsupported", "No routes found for …"],
    [401, {}, "chain.unavailable", "JUPITER_API_KEY"],
    [502, undefined, "chain.unavailable", "answered 502"],
    [200, { outAmount: "lots" }, "chain.unavailable", "made no sense"],
    [200, undefined, "chain.unavailable", "made no sense"],
  ] as const;
  for (const [status, body, code, cause] of cases) {
    jupiter.instead = () => ({ status, body });
    expect(await buy()).toMatchObject({ status: "refused", code, error: expect.stringContaining(cause) });
  }
});

test("after a 429 nothing is asked until the reset", async () => {
  const { rig, jupiter, buy, pass } = await jupiterRig();
  const headers = { "x-ratelimit-reset": String(Math.ceil(rig.clock.now() / 1_000) + 20) };
  jupiter.instead = () => ({ status: 429, body: {}, headers });
  expect((await buy()).error).toContain("no more requests");
  jupiter.instead = () => undefined;
  await pass(15_000);
  expect(await buy()).toMatchObject({ status: "refused" });
  expect(jupiter.requests).toHaveLength(1);
  await pass(5_000);
  expect(await buy()).toMatchObject({ status: "filled" });
});

test("a curve that is not quoted in SOL trades through Jupiter", async () => {
  const { rig, standIn, buy, pass } = await jupiterRig();
  const { chain } = rig.world;
  const mint = rig.launch();
  const curve = derive(PUMP_PROGRAM, Buffer.from("bonding-curve"), mint);
  const account = chain.get(curve)!;
  const data = Buffer.from(account.data);
  keyOf(namedAddress("dollar")).toBuffer().copy(data, CURVE_QUOTE_MINT_AT);
  chain.put(curve, { ...account, data });
  standIn.list(mint);
  await pass(61_000);
  expect(await buy({ tokenAddress: mint })).toMatchObject({ status: "filled", venue: "jupiter" });
});

test("a node that allows no account search is no obstacle, and one that is down sends no coin to Jupiter", async () => {
  const { rig, jupiter, buy } = await jupiterRig();
  const refuse = (refused: (method: string, params: unknown[]) => boolean) => {
    rig.node.intercept = (method, params, answer) => {
      if (refused(method, params)) throw new Refusal("chain.unavailable", "Not now.");
      return answer();
    };
  };
  const onCurve = rig.launch();
  const curve = derive(PUMP_PROGRAM, Buffer.from("bonding-curve"), onCurve);
  refuse((_, params) => JSON.stringify(params).includes(curve));
  expect(await buy({ tokenAddress: onCurve })).toMatchObject({ status: "refused", code: "chain.unavailable" });
  expect(jupiter.requests).toEqual([]);
  refuse((method) => method === "getProgramAccounts");
  expect(await buy()).toMatchObject({ status: "filled", venue: "jupiter" });
});

test("a coin on a venue of our own stays armed, and Jupiter never hears of it", async () => {
  const { rig, jupiter, pass } = await jupiterRig();
  const mint = rig.launch();
  expect(await rig.buy(mint)).toMatchObject({ status: "filled", venue: "pump" });
  await pass(5_000);
  expect(rig.positions()).toMatchObject([{ priceStatus: "live" }]);
  rig.node.calls = [];
  const { tradeId } = await rig.place({ side: "sell", tokenAddress: mint, amount: 100 });
  expect(rig.node.calls.filter(({ method }) => method !== "sendTransaction")).toEqual([]);
  await pass(1_000);
  expect(await rig.order(tradeId)).toMatchObject({ status: "filled" });
  expect(jupiter.requests).toEqual([]);
});

test("an engine that is given no Jupiter refuses such a coin", async () => {
  const rig = await startRig();
  const { mint } = new JupiterStandIn(rig.world.chain).launch({ symbol: "OLD" });
  expect(await rig.buy(mint)).toMatchObject({ status: "refused", code: "coin.unsupported" });
});

test("on the practice net, a drilled coin can be pasted, bought and seen as polled", async () => {
  const { engine, net, logLines } = await startStack({ env: { JUPITER_API_KEY: API_KEY } });
  expect((await callJson(`${net.url}/drill/env`)).body.JUPITER_URL).toBe(net.url);
  const { mint } = (await callJson(`${net.url}/drill/jupiter/launch`, "POST", { symbol: "OLD" })).body;
  expect(await engine.coinResolver.resolve(mint)).toMatchObject({
    symbol: "OLD",
    venue: "jupiter",
    price: expect.closeTo(0.0005, 8),
  });
  const { id } = await engine.practiceTrader!.enter();
  const wallet = engine.wallets.require(id);
  await vi.waitFor(() => expect(engine.balances.of(wallet).lamports).toBeGreaterThan(SOL), 20_000);
  const order = await engine.trades.place(
    id,
    tradeRequestSchema.parse({ ...buying, tradeId: "t", tokenAddress: mint }),
  );
  expect(order).toMatchObject({ status: "pending" });
  await vi.waitFor(
    () => expect(engine.portfolio.positionsOf(id)).toMatchObject([{ mint, priceStatus: "polled" }]),
    20_000,
  );
  expect(logLines.join()).not.toContain(API_KEY);
}, 60_000);
