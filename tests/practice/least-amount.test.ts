import { expect, test } from "vitest";
import { leastAmount, type Shortfall } from "../../practice/market/least-amount";

const SOL = 1e9;
const MOST = 10n ** 15n;
const curvePrice = (amount: bigint) => (1 + Number(amount) / (30 * SOL)) ** 2;

test.each<[string, Shortfall, number, number]>([
  ["a smooth curve", (amount) => 4 - curvePrice(amount), 30 * SOL, 15],
  ["a curve that ends", (amount) => (amount > 85 * SOL ? -Infinity : 4 - curvePrice(amount)), 30 * SOL, 15],
  ["a curve that ends first", (amount) => (amount > 85 * SOL ? -Infinity : 99 - curvePrice(amount)), 85 * SOL, 45],
  ["a step", (amount) => (amount < 7 * SOL ? 1 : -1), 7 * SOL, 45],
])("the least amount on %s is found to seven digits", (_, shortfallAt, answer, mostTrials) => {
  let trials = 0;
  const found = leastAmount(MOST, (amount) => (trials++, shortfallAt(amount)), shortfallAt(0n), BigInt(SOL));
  expect(shortfallAt(found)).toBeLessThanOrEqual(0);
  expect(Number(found) / answer - 1).toBeLessThan(2e-7);
  expect(trials).toBeLessThanOrEqual(mostTrials);
});
