import { expect, test } from "vitest";
import { USDC } from "../../practice/programs/usdc";
import { WRAPPED_SOL } from "../../protocol/solana/programs";
import { stop } from "../automation/guarded";
import { outsider } from "../support/outsider";
import { SOL } from "../support/rig";
import { jupiterRig } from "./support";

async function guardedInUsdc(count: number) {
  const stage = await jupiterRig({ JUPITER_API_KEY: "" });
  const { rig, buy, pass } = stage;
  const mints = Array.from({ length: count }, () => rig.launch({ kind: "usdc" }));
  for (const mint of mints) await buy({ tokenAddress: mint, amountLamports: String(SOL / 2n), exits: stop(20) });
  await pass(1_000);
  return {
    ...stage,
    mints,
    held: () => mints.map((mint) => rig.tokensOnChain(mint) > 0n),
    statuses: () => rig.positions().map(({ priceStatus }) => priceStatus),
  };
}

const pricing = (usdc: object | null) => (path: string) =>
  path === "/price/v3" ? { status: 200, body: { [WRAPPED_SOL]: { usdPrice: 150 }, [USDC]: usdc } } : undefined;

test("five guarded USDC coins stay fresh on one price request in ten seconds, and all their stops fire", async () => {
  const { rig, jupiter, mints, pass, held, statuses } = await guardedInUsdc(5);
  rig.world.drills.graduate({ mint: mints[0]! });
  rig.world.drills.move({ mint: mints[0]!, percent: -50 });
  await pass(2_000);
  jupiter.requests.length = 0;
  for (let seconds = 0; seconds < 70; seconds++) {
    await pass(1_000);
    expect(statuses()).toEqual(Array(5).fill("live"));
  }
  expect(jupiter.requests.map(({ query }) => query)).toEqual(Array(7).fill({ ids: `${WRAPPED_SOL},${USDC}` }));

  for (const mint of mints) rig.world.drills.move({ mint, percent: mint === mints[0] ? -80 : -40 });
  await pass(2_000);
  expect(held()).toEqual(Array(5).fill(false));
});

test.each([false, true])("a USDC coin is valued at what its sale returns (graduated: %s)", async (graduated) => {
  const { rig, mints, pass, preview } = await guardedInUsdc(1);
  if (graduated) rig.world.drills.graduate({ mint: mints[0]! });
  await pass(3_000);
  const { expectedOut } = await preview({ tokenAddress: mints[0], side: "sell", amount: 100 });
  expect(Number(rig.positions()[0]!.valueLamports)).toBeCloseTo(Number(expectedOut), -1);
});

test("a USDC coin's stop fires in a wallet that keeps only its reserve for exits", async () => {
  const { rig, mints, pass, held } = await guardedInUsdc(1);
  outsider(rig).setLamports(await rig.engine.orderChecks.exitReserve(rig.wallet));
  await pass(1_000);
  rig.world.drills.move({ mint: mints[0]!, percent: -40 });
  await pass(2_000);
  expect(held()).toEqual([false]);
});

test("a fall in the quote asset alone fires a stop, and a stock's price is taken unscaled", async () => {
  const { jupiter, pass, held } = await guardedInUsdc(1);
  jupiter.instead = pricing({ usdPrice: 0.1, scaledUiConfig: { multiplier: 10, usdPricePrescaled: 1 } });
  await pass(12_000);
  expect(held()).toEqual([true]);
  jupiter.instead = pricing({ usdPrice: 0.6 });
  await pass(12_000);
  expect(held()).toEqual([false]);
});

test("a coin is stale while Jupiter is down, even with the clock set back, and polled if its asset has no price", async () => {
  const { rig, jupiter, pass, statuses } = await guardedInUsdc(1);
  jupiter.instead = () => ({ status: 503, body: {} });
  rig.clock.setBack(3_600_000);
  await pass(27_000);
  expect(statuses()).toEqual(["stale"]);
  jupiter.instead = pricing(null);
  await pass(12_000);
  expect(statuses()).toEqual(["polled"]);
});

test("a polled coin's stop fires after the clock is set back an hour", async () => {
  const { rig, standIn, mint, buy, pass } = await jupiterRig();
  await buy({ exits: stop(20) });
  await pass(5_000);
  rig.clock.setBack(3_600_000);
  standIn.move({ mint, percent: -40 });
  await pass(8_000);
  expect(rig.tokensOnChain(mint)).toBe(0n);
});
