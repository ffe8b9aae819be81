import { expect, test } from "vitest";
import { stopDistanceText } from "../../src/panes/positions/stop-distance";
import { arrangePositions } from "../../src/state/trading/position-figures";
import { assignNumbers, NUMBER_RESTS_MS, numberIn, type Numbers } from "../../src/state/trading/position-numbers";
import { madePosition } from "../support/made-position";

/** Each letter is a position, and an earlier letter is older. Each call gives the rows, as number and letter. */
function desk() {
  let numbers: Numbers = [];
  return (letters: string, now = 0) => {
    const open = [...letters].map((letter, at) =>
      madePosition(letter, at, { openedAt: new Date(letter.charCodeAt(0)).toISOString() }),
    );
    numbers = assignNumbers(numbers, open, now);
    return arrangePositions(open, { search: "", sort: "number", reversed: false }, numbers)
      .map(({ id }) => `${numberIn(numbers, id) ?? ""}${id}`)
      .join(" ");
  };
}

test("the nine oldest are numbered, whatever their values", () => {
  const rows = desk();
  expect(rows("kjihgfedcba")).toBe("1a 2b 3c 4d 5e 6f 7g 8h 9i j k");
  expect(rows("abcdefghijk")).toBe("1a 2b 3c 4d 5e 6f 7g 8h 9i j k");
});

test("a closing renumbers nothing, and its number rests before another position gets it", () => {
  const rows = desk();
  rows("abc");
  expect(rows("acd", 1_000)).toBe("1a 3c 4d");
  expect(rows("acde", NUMBER_RESTS_MS + 999)).toBe("1a 3c 4d 5e");
  expect(rows("acdef", NUMBER_RESTS_MS + 1_000)).toBe("1a 2f 3c 4d 5e");
});

test("a number rests from when its closing is seen, however long the quiet before it", () => {
  const rows = desk();
  rows("abcdefghij");
  expect(rows("bcdefghij", 10 * NUMBER_RESTS_MS)).toMatch(/^2b .* j$/);
  expect(rows("bcdefghij", 11 * NUMBER_RESTS_MS)).toMatch(/^1j 2b /);
});

const level = (id: string, distancePercent: number | null, state = "armed") => ({ id, distancePercent, state });

test.each([
  [[level("sl", -18.9), level("tp1", 5)], "−18%"],
  [[level("sl", -30), level("trailing", -4.99)], "−4.9%"],
  [[level("sl", -2, "fired"), level("trailing", -20)], "−20%"],
  [[level("sl", null), level("tp1", 5)], undefined],
])("the distance to the nearest armed stop is never rounded up (%#)", (levels, text) => {
  expect(stopDistanceText({ levels })).toBe(text);
});
