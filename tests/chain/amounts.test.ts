import { expect, test } from "vitest";
import { bps, lamports, rawTokens } from "../../protocol/solana/money";
import { readSol } from "../../protocol/trading/typed";

const U64_MAX = 2n ** 64n - 1n;

test("an amount may be a loss, or as large as an account can hold", () => {
  expect([lamports("-5"), lamports(String(U64_MAX)), rawTokens(U64_MAX)]).toEqual([-5n, U64_MAX, U64_MAX]);
});

test.each(["", " ", "0x10", "1.5", "1e9", U64_MAX + 1n, -U64_MAX - 1n])("%s is no amount", (value) => {
  expect(() => lamports(value)).toThrow(/number of lamports/);
  expect(() => rawTokens(value)).toThrow(/number of tokens/);
});

test.each([0.5, NaN, Infinity])("%s is no number of basis points", (value) => {
  expect(() => bps(value)).toThrow(/number of basis points/);
});

test("more SOL than can exist is refused as it is typed", () => {
  expect(readSol("99999999999")).toEqual({ error: "That is more SOL than exists." });
});
