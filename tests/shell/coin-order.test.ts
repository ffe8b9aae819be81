import { expect, test } from "vitest";
import { sortCoins } from "../../src/state/coin-order";

test.each([
  [false, "c a d b e"],
  [true, "a d c b e"],
])("unknown figures sort last, and equals keep their order (reversed: %s)", (reversed, expected) => {
  const coins = Object.entries({ a: 0, b: null, c: 9, d: 0, e: null }).map(([mint, holders]) => ({ mint, holders }));
  const sorted = sortCoins(coins, { sort: "holders", reversed });
  expect(sorted.map(({ mint }) => mint).join(" ")).toBe(expected);
});
