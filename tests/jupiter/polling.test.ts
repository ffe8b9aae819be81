import { expect, test } from "vitest";
import { rentExempt } from "../../practice/chain/accounts";
import { namedAddress } from "../../practice/chain/addresses";
import { quote } from "../../practice/jupiter/program";
import { mintData, tokenAccountData } from "../../practice/programs/token-layouts";
import { Refusal } from "../../protocol/base/errors";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import { JupiterRouter } from "../../server/orders/routing/jupiter/router";
import { stop } from "../automation/guarded";
import { unreachable } from "../support/in-process-node";
import type { Rig } from "../support/rig";
import { VirtualClock } from "../support/virtual-clock";
import { jupiterRig } from "./support";

function receive(rig: Rig, mint: string, amount: bigint) {
  const { owner } = rig.world.chain.get(mint)!;
  rig.world.chain.put(
    rig.holdingOf(mint),
    rentExempt(owner, tokenAccountData(owner, mint, rig.wallet.address, amount)),
  );
}

test("a position is worth its sale's quote, says that it is polled, and is so again after a restart", async () => {
  const { rig, mint, buy, pass } = await jupiterRig();
  await buy();
  await pass(3_000);
  const sale = quote(rig.world.chain, { inputMint: mint, outputMint: WRAPPED_SOL, amount: rig.tokensOnChain(mint) });
  const expected = [{ priceStatus: "polled", valueLamports: String(sale), pricedAt: expect.any(String) }];
  expect(rig.positions()).toMatchObject(expected);
  await rig.restart();
  await pass(3_000);
  expect(rig.positions()).toMatchObject(expected);
});

test("a stop fires on a polled price", async () => {
  const { rig, standIn, mint, buy, pass } = await jupiterRig();
  await buy({ exits: stop(20) });
  standIn.move({ mint, percent: -10 });
  await pass(8_000);
  expect(rig.tokensOnChain(mint)).toBeGreaterThan(0n);
  standIn.move({ mint, percent: -20 });
  await pass(8_000);
  expect(rig.tokensOnChain(mint)).toBe(0n);
});

test("panic does not sit out the pause that a refused stop has earned", async () => {
  const { rig, jupiter, standIn, mint, buy, pass } = await jupiterRig();
  await buy({ exits: stop(20) });
  rig.node.intercept = (method, _, answer) =>
    method === "simulateTransaction" ? Promise.reject(unreachable()) : answer();
  standIn.move({ mint, percent: -50 });
  for (let waited = 0; waited < 100 && !rig.engine.exits.runner.all()[0]!.state.obstacle; waited++) await pass(100);
  expect(rig.engine.exits.runner.all()[0]!.state.obstacle).not.toBeNull();
  rig.node.intercept = (_, __, answer) => answer();
  const asked = jupiter.requests.length;
  await rig.engine.halts.halt(rig.userId);
  await pass(2_000);
  expect(jupiter.requests.length).toBeGreaterThan(asked);
  expect(rig.tokensOnChain(mint)).toBe(0n);
});

test("a trigger that waits out another's refusal is not told that refusal's cause", async () => {
  const swaps = new JupiterRouter({ clock: new VirtualClock() } as never);
  const ask = (subject: string) =>
    swaps.paced({ side: "buy", origin: "resting", automation: { subject } } as never, () =>
      Promise.reject(new Refusal("order.tooSmall", "Too small.")),
    );
  await expect(ask("first")).rejects.toMatchObject({ code: "order.tooSmall" });
  await expect(ask("second")).rejects.toMatchObject({ code: "chain.unavailable" });
});

test("an old price is shown as stale and fires nothing", async () => {
  const { rig, jupiter, standIn, mint, buy, pass } = await jupiterRig();
  await buy();
  standIn.move({ mint, percent: -50 });
  await pass(5_000);
  jupiter.instead = () => ({ status: 503, body: {} });
  await pass(16_000);
  expect(rig.positions()[0]!.priceStatus).toBe("stale");

  standIn.move({ mint, percent: 100 });
  jupiter.instead = () => undefined;
  const strategy = await rig.engine.strategies.create(rig.userId, { name: "Plan", ...stop(20) });
  await rig.engine.strategies.assign(rig.wallet, strategy.id);
  await pass(8_000);
  expect(rig.positions()[0]!.priceStatus).toBe("polled");
  expect(await rig.engine.orders.swapsOf(rig.userId, 10)).toHaveLength(1);
});

test("tokens from outside are priced and can be sold", async () => {
  const { rig, mint, sell, pass } = await jupiterRig();
  receive(rig, mint, 1_000_000_000n);
  await pass(3_000);
  expect(rig.positions()).toMatchObject([{ priceStatus: "polled", valueSOL: expect.closeTo(0.0005, 6) }]);
  expect(await sell(100)).toMatchObject({ status: "filled", amountIn: "1000000000" });
});

test("junk, polls and previews together leave the price fresh and room for a sale", async () => {
  const { rig, jupiter, mint, buy, sell, preview, pass } = await jupiterRig({ JUPITER_REQUESTS_PER_MINUTE: "30" });
  await buy();
  for (let serial = 0; serial < 60; serial++) {
    const junk = namedAddress(`junk ${serial}`);
    rig.world.chain.put(junk, rentExempt(TOKEN_PROGRAM, mintData(1_000n, 0)));
    receive(rig, junk, 1_000n);
    await preview({ side: "buy" }).catch(() => undefined);
    await pass(1_500);
    if (serial > 3) expect(rig.positions().find((position) => position.mint === mint)!.priceStatus).toBe("polled");
  }
  expect(rig.engine.portfolio.fundsOf(rig.userId)[0]!.foldedTokens).toBe(60);
  expect(await sell(100)).toMatchObject({ status: "filled" });
  const inMinuteFrom = (start: number) => jupiter.requests.filter(({ at }) => at >= start && at < start + 60_000);
  expect(Math.max(...jupiter.requests.map(({ at }) => inMinuteFrom(at).length))).toBeLessThanOrEqual(25);
}, 60_000);

test("an exit that keeps being refused does not use up the allowance", async () => {
  const { rig, jupiter, standIn, mint, buy, pass } = await jupiterRig();
  await buy({ exits: stop(20) });
  jupiter.tamper = (build) => (build.swapInstruction.programId = mint);
  standIn.move({ mint, percent: -50 });
  await pass(30_000);
  expect(jupiter.requests.length).toBeLessThan(25);
  jupiter.tamper = () => undefined;
  await pass(8_000);
  expect(rig.tokensOnChain(mint)).toBe(0n);
});
