import { expect, test } from "vitest";
import { curveOf } from "../../practice/programs/pump/curve-account";
import { pumpSwap } from "../../practice/programs/pump/sdk";
import { poolOf } from "../../practice/programs/pump/swaps";
import { withAmount } from "../../practice/programs/token-layouts";
import { moneyOf } from "../../practice/programs/usdc";
import { WRAPPED_SOL } from "../../protocol/solana/programs";
import { restingRequestSchema } from "../../protocol/trading/automation";
import { tradeRequestSchema } from "../../protocol/trading/order";
import { corpusJson, corpusTest } from "../support/corpus";
import { SOL } from "../support/rig";
import { guarded, stop, target } from "./guarded";

async function mayhem(levels: object, amount = SOL) {
  const position = await guarded(levels, amount, { kind: "mayhem" });
  const { rig, mint, held, bought } = position;
  return {
    ...position,
    shareHeld: () => Number(held()) / Number(bought),
    statuses: async () => (await position.exits()).map(({ status }) => status),
    preview: (request: object) =>
      rig.engine.trades.preview(rig.userId, tradeRequestSchema.parse({ tradeId: "p", tokenAddress: mint, ...request })),
    async drain() {
      rig.world.drills.drain({ mint });
      await rig.clock.advance(2_000);
    },
    async someoneBuys() {
      rig.world.drills.trade({ mint, side: "buy" });
      await rig.clock.advance(2_000);
    },
  };
}

test("a stop sells what the curve can pay, waits at no cost, and sells the rest once someone buys", async () => {
  const { rig, drain, someoneBuys, shareHeld, exits, statuses, protection, notices } = await mayhem(stop(20));
  await drain();
  expect(shareHeld()).toBeCloseTo(0.5, 1);
  expect(await exits()).toMatchObject([
    { status: "filled", reason: expect.stringContaining("only part of this sale") },
  ]);
  expect(rig.positions()).toMatchObject([{ valueLamports: "0" }]);

  await rig.restart();
  const lamports = rig.lamportsOnChain();
  await rig.clock.advance(30_000);
  expect(rig.lamportsOnChain()).toBe(lamports);
  expect(await protection()).toMatchObject({
    state: "blocked",
    warning: expect.stringContaining("no SOL left"),
    levels: [{ id: "sl", state: "due" }],
  });
  expect(notices.map(({ title }) => title)).toContain("An exit cannot be sent: PEPE");

  await someoneBuys();
  expect([shareHeld(), await statuses()]).toEqual([0, ["filled", "filled"]]);
});

test("a stop for part of the holding sells just that part in all, and fires once", async () => {
  const { drain, someoneBuys, move, held, bought, statuses, protection } = await mayhem(stop(20, 80));
  await drain();
  await someoneBuys();
  await move(-40);
  expect(held()).toBe(bought - (bought * 8n) / 10n);
  expect([await statuses(), (await protection()).levels]).toMatchObject([["filled", "filled"], [{ state: "fired" }]]);
});

test("a later buy is not taken by the rest of a sale that was cut short", async () => {
  const { rig, mint, drain, statuses, protection } = await mayhem(stop(40));
  await drain();
  await rig.buy(mint, 3n * SOL);
  await rig.clock.advance(3_000);
  expect([await statuses(), (await protection()).levels]).toMatchObject([["filled"], [{ state: "armed" }]]);
});

test("a take-profit goes by the price, though the curve could not pay for the whole holding", async () => {
  const { rig, mint, strategy, move, drain, shareHeld } = await mayhem(target(1, 500, 25));
  await move(60);
  await drain();
  await rig.engine.strategies.update(rig.userId, strategy.id, target(1, 40, 25));
  await rig.clock.advance(2_000);
  expect([shareHeld(), rig.positions()[0]!.mint]).toEqual([expect.closeTo(0.75, 5), mint]);
});

test("the preview warns of mayhem, and a manual sale is cut to what can be paid and says so", async () => {
  const { rig, mint, drain, preview, protection, shareHeld } = await mayhem(stop(90));
  expect((await preview({ side: "buy" })).warnings).toEqual([expect.stringContaining("mayhem")]);
  expect((await preview({ side: "buy", tokenAddress: rig.launch() })).warnings).toEqual([]);
  expect((await preview({ side: "sell", amount: 100 })).warnings).toEqual([]);
  const worth = rig.positions()[0]!.valueSOL!;
  await drain();
  expect(rig.positions()[0]!.valueSOL).toBeCloseTo(worth / 2, 6);
  expect(await protection()).toMatchObject({ state: "protected", warning: expect.stringContaining("only 49% of") });
  expect((await preview({ side: "sell", amount: 100 })).warnings).toEqual([expect.stringContaining("only part")]);

  expect(await rig.sell(mint, 100)).toMatchObject({ status: "filled", reason: expect.stringContaining("only part") });
  expect(shareHeld()).toBeCloseTo(0.5, 1);
  expect(await rig.sell(mint, 100)).toMatchObject({ status: "refused", code: "coin.outOfSol" });
});

test("panic sells what can be paid, and the rest later", async () => {
  const { rig, drain, someoneBuys, shareHeld, statuses } = await mayhem(stop(90));
  await drain();
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(10_000);
  expect(await statuses()).toEqual(["filled"]);
  await someoneBuys();
  expect([shareHeld(), await statuses()]).toEqual([0, ["filled", "filled"]]);
});

test("a resting sale waits on for what the curve could not pay, and says why", async () => {
  const { rig, mint, drain, move, someoneBuys, held, bought, state } = await mayhem({});
  const marketCapUsd = rig.positions()[0]!.marketcapUSD! * 0.9;
  const request = restingRequestSchema.parse({ id: "r", side: "sell", tokenAddress: mint, amount: 90, marketCapUsd });
  await rig.engine.resting.place(rig.userId, request);
  await drain();
  await move(-20, 3_000);
  expect((await state()).resting).toMatchObject([{ status: "waiting", note: expect.stringContaining("no SOL left") }]);
  await someoneBuys();
  expect([held(), (await state()).resting]).toMatchObject([bought - (bought * 9n) / 10n, [{ status: "filled" }]]);
});

test("a pool whose virtual reserves outrun its vault is sold into as far as the vault goes", async () => {
  const { rig, mint, shareHeld, statuses } = await mayhem(stop(20));
  const { chain, drills } = rig.world;
  drills.graduate({ mint });
  await rig.clock.advance(3_000);
  const address = poolOf(mint, WRAPPED_SOL);
  const vault = chain.get(moneyOf(address, WRAPPED_SOL))!;
  const left = SOL / 2n;
  const taken = vault.data.readBigUInt64LE(64) - left;
  const data = pumpSwap.encodeAccount(
    "pool",
    { ...pumpSwap.read<object>(chain, address), virtualQuoteReserves: taken },
    300,
  );
  chain.put(address, { ...chain.get(address)!, data });
  chain.put(moneyOf(address, WRAPPED_SOL), {
    ...vault,
    lamports: vault.lamports - taken,
    data: withAmount(vault.data, left),
  });
  await rig.clock.advance(20_000);
  expect(new Set(await statuses())).toEqual(new Set(["filled"]));
  expect(shareHeld()).toBeGreaterThan(0.5);
  expect(shareHeld()).toBeLessThan(1);
});

corpusTest("a stop on mainnet's short mayhem curve takes all of its real SOL", async () => {
  const recorded = corpusJson("accounts", "pump_kinds_2026-late.json");
  const { base64, realLamports, saleThatRevertedTokens } = recorded.mayhemCurveShortOfSol;
  const { rig, mint, outside, held, exits } = await mayhem({}, SOL / 50n);
  const { chain } = rig.world;
  outside.sellFromAnotherApp(mint, held() - BigInt(saleThatRevertedTokens));
  chain.put(curveOf(mint), { ...chain.get(curveOf(mint))!, data: Buffer.from(base64, "base64") });
  await rig.clock.advance(6_000);
  // The curve's 3,591,306 lamports, less fees of 0.95% and 0.3% that are each rounded up.
  const payable = String(BigInt(realLamports) - 34_118n - 10_774n);
  expect(rig.positions()).toMatchObject([{ balanceRaw: saleThatRevertedTokens, valueLamports: payable }]);

  await rig.engine.exits.override(rig.userId, rig.positions()[0]!.id, {
    source: "levels",
    levels: stop(20) as never,
  });
  await rig.clock.advance(20_000);
  expect(await exits()).toMatchObject([{ status: "filled", fill: { swapLamports: payable } }]);
  expect(chain.get(curveOf(mint))!.data.readBigUInt64LE(32)).toBe(0n);
});
