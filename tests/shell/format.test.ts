import { expect, test } from "vitest";
import { signedSol, sol, tokens } from "../../src/state/trading/amount-text";
import * as format from "../../src/ui/display/format";

test("large figures take the suffix that fits after rounding", () => {
  const values = [0, 999.4, 999.5, 1_234, 999_990, -2_500_000, 7e9, 1e18];
  expect(values.map((value) => format.compact(value))).toEqual([
    "0",
    "999",
    "1.0k",
    "1.2k",
    "1.0m",
    "-2.5m",
    "7.0b",
    "1.0e+18",
  ]);
  expect(format.compactUsd(41_230)).toBe("$41.2k");
});

test("an unknown figure is never shown as 0", () => {
  const { compactUsd, usd, signedUsd, percent, signedPercent } = format;
  for (const show of [compactUsd, usd, signedUsd, percent, signedPercent, sol, signedSol]) expect(show(null)).toBe("–");
  expect(format.toneOf(null)).toBe("plain");
});

test("gains and losses carry their sign, and zero counts as a gain", () => {
  expect([1_234.5, 0, -0.004].map(format.signedUsd)).toEqual(["+$1,234.50", "+$0.00", "−$0.00"]);
  expect([46.126, -2].map(format.signedPercent)).toEqual(["+46.13%", "−2.00%"]);
  expect([500_000_000n, "-3000000"].map((amount) => signedSol(amount))).toEqual(["+0.5000", "−0.0030"]);
  expect([0, 0n, -1n].map(format.toneOf)).toEqual(["gain", "gain", "loss"]);
  expect([format.usd(-3), format.percent(12.34), sol("1234500000000", 2)]).toEqual(["−$3.00", "12.3%", "1,234.50"]);
});

test("a token balance keeps its small digits", () => {
  expect([2.5, 0.000001234, 9_999.994, 2_110_000].map(tokens)).toEqual(["2.5", "0.00000123", "9,999.99", "2.11m"]);
});

test("an age is in seconds, minutes, hours and minutes, or days and hours", () => {
  const seconds = [-5, 59.9, 60, 3_599, 3_660, 90_000];
  expect(seconds.map((each) => format.age(each * 1_000))).toEqual(["0s", "59s", "1m", "59m", "1h 1m", "1d 1h"]);
});

test("counts agree with their noun, and a name cannot reverse the text around it", () => {
  expect([0, 1, 2].map((count) => format.counted(count, "position"))).toEqual([
    "0 positions",
    "1 position",
    "2 positions",
  ]);
  expect(format.plain("PE\u202eEP\u2066 🐸")).toBe("PEEP 🐸");
});
