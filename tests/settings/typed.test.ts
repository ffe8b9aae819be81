import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readHandles } from "../../protocol/posts/handles";
import { toDecimalText } from "../../protocol/solana/money";
import { orBlank, readPercent, readQuantity, readSol } from "../../protocol/trading/typed";
import { MINUTES, numberText, SOL, stepped } from "../../src/panes/settings/units";

describe("SOL amounts", () => {
  test.each(["0.5", ".5", "0,5", " 0.5 SOL ", "0.50sol", "◎0.5", "０．５", "0,500", "\u00a00.5\u00a0"])(
    "%j is half a SOL",
    (typed) => expect(readSol(typed)).toEqual({ value: 500_000_000n }),
  );

  test.each([
    ["1,000", /could mean 1000 or 1/],
    ["1e3", /exponent/],
    ["-1", /negative/],
    ["−1", /negative/],
    ["abc", /not a number/],
    ["1.2.3", /not a number/],
    [".", /not a number/],
    ["0.0000000001", /9 decimals/],
    ["", /Enter a number/],
  ])("%j is refused with its cause", (typed, cause) => expect(readSol(typed).error).toMatch(cause));

  test("every amount reads back to the lamport", () => {
    fc.assert(
      fc.property(fc.bigInt(0n, 2n ** 64n), (amount) => {
        expect(readSol(toDecimalText(amount, 9)).value).toBe(amount);
      }),
      { seed: 1 },
    );
  });
});

describe("counts and percentages", () => {
  test.each(["1000", "1,000", "1 000", "1\u202f000", "1'000", "1k", "$1K", "1 k", "0.001m"])("%j is 1,000", (typed) =>
    expect(readQuantity(typed)).toEqual({ value: 1_000 }),
  );
  test("a suffix leaves no rounding error", () => expect(readQuantity("1.005k").value).toBe(1_005));
  test.each(["k", "1kk", "-5", "1e3", "Infinity", "0x10", "9".repeat(400)])("%.10s is refused", (typed) =>
    expect(readQuantity(typed).error).toBeTypeOf("string"),
  );
  test.each(["2.5", "2,5", "2.5%", " 2,5 % "])("%j is 2.5%%", (typed) => expect(readPercent(typed).value).toBe(2.5));

  test("a minus is refused, unless the sign means nothing", () => {
    expect(readPercent("-20").error).toMatch(/negative/);
    expect(readPercent("-20", { unsigned: true }).value).toBe(20);
  });
  test("a blank is none, and 0 is not", () => {
    expect(["  ", "0"].map((typed) => orBlank(readQuantity)(typed).value)).toEqual([null, 0]);
  });
  test("m after an age is minutes, not millions", () => {
    expect(["5m", "5 min", "5 minutes", "5"].map((typed) => MINUTES.read(typed).value)).toEqual([5, 5, 5, 5]);
  });
});

test("arrow steps are exact, stop at zero and leave an unreadable entry alone", () => {
  expect(stepped("0,2", SOL, 0.1)).toBe("0.3");
  expect(stepped("0.0001", SOL, -0.001)).toBe("0");
  expect(stepped("", SOL, 0.01)).toBe("0.01");
  expect(stepped("abc", SOL, 0.01)).toBe("abc");
  expect(numberText(0.000000005)).toBe("0.000000005");
});

describe("handles", () => {
  test.each([
    "@Name",
    " Name ",
    "x.com/Name?s=21",
    "https://twitter.com/Name/status/1",
    "https://mobile.x.com/@Name/",
    "\u202a@Name\u202c",
    "＠Name",
  ])("%j is one entry", (typed) => expect(readHandles(typed)).toEqual({ value: ["Name"] }));

  test("a pasted list gives an entry per handle, whatever its letter case", () => {
    expect(readHandles("@a, b\r\nx.com/c;\n\n@A @d,").value).toEqual(["a", "b", "c", "d"]);
  });

  test.each([
    ["Two Words", /not a handle/],
    ["@", /not a handle/],
    ["<img src=x>", /not a handle/],
    ["https://example.com/name", /not a handle/],
    ["x.com/i/status/1", /does not name an account/],
  ])("%j is refused with its cause", (typed, cause) => expect(readHandles(typed).error).toMatch(cause));
});
