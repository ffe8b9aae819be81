import { expect, test } from "vitest";
import { foldNumbered } from "../../src/commands/dialogs/help-rows";
import { roundedSol, roundedTokens } from "../../src/commands/order-line/rounded";

test("a preview rounds costs up and proceeds down", () => {
  expect(roundedSol(2_074_080n, "up")).toBe("0.002075 SOL");
  expect(roundedSol(2_074_999n, "down")).toBe("0.002074 SOL");
  expect(roundedSol(500_000_000n, "up")).toBe("0.5 SOL");
  expect(roundedSol(1n, "up")).toBe("0.000001 SOL");
  // A sale of dust returns less than its fee.
  expect(roundedSol(-104_001n, "down")).toBe("-0.000105 SOL");
  expect(roundedTokens(12_345_678_999_999n, 6, "down")).toBe("12,345,678");
  expect(roundedTokens(1_234_567_899n, 6, "down")).toBe("1,234.56");
  expect(roundedTokens(17n, 9, "down")).toBe("0.000000017");
});

test("help gives numbered commands one row, up to one whose key was changed", () => {
  const rows = ["g 1", "g 2", "g 3", "q", "g 5"].map((binding, at) => {
    const title = `Go to position ${at + 1}`;
    return { command: { id: `go.position.${at + 1}`, title, group: "Positions" }, title, keys: [binding] };
  });
  expect(foldNumbered(rows).map(({ title, keys }) => `${title}: ${keys.join()}`)).toEqual([
    "Go to position 1–3: g 1–3",
    "Go to position 4: q",
    "Go to position 5: g 5",
  ]);
});
