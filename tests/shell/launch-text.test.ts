import { expect, test } from "vitest";
import type { Launch } from "../../protocol/market/developer";
import { curveText, peakText, saleText, summaryOf } from "../../src/panes/developer/launch-text";

const unheard = { peakMarketCap: 4_200, graduated: null, curveProgress: null, soldAfterSeconds: null, heardSeconds: 0 };
const launch = (mint: string, facts: Partial<Launch> = {}) =>
  ({ mint, ...unheard, heardWhole: false, ...facts }) as Launch;
const whole = { heardWhole: true, graduated: false, curveProgress: 99.7 };

test.each([
  [{}, "≥ $4.2k", "–", "–"],
  [{ peakMarketCap: null }, "–", "–", "–"],
  [whole, "$4.2k", "99%", "Not yet"],
  [{ heardSeconds: 179 }, "≥ $4.2k", "–", "Not in 2m"],
  [{ heardSeconds: 60, soldAfterSeconds: 8, graduated: true }, "≥ $4.2k", "Graduated", "after 8s"],
  [{ heardSeconds: 60, soldAfterSeconds: 121 }, "≥ $4.2k", "–", "within 3m"],
  [{ ...whole, soldAfterSeconds: 0 }, "$4.2k", "99%", "after 0s"],
])("a launch claims no more than was heard: %j", (facts, ...texts) => {
  expect([peakText, curveText, saleText].map((text) => text(launch("a", facts)))).toEqual(texts);
});

test("the summary leaves out the coin itself, and marks what was seen only in part", () => {
  const rug = launch("rug", { ...whole, soldAfterSeconds: 8 });
  const moon = launch("moon", { ...whole, graduated: true, peakMarketCap: 90_000 });
  const line = (...given: Parameters<typeof summaryOf>) => summaryOf(...given).join(" · ");
  const own = launch("own");
  const old = launch("old");
  expect(line([own], false, "own")).toBe("No earlier launch seen");
  expect(line([own, rug, moon], false, "own")).toBe(
    "2 earlier launches · 1 graduated · best $90.0k · sold 1, after ~8s",
  );
  expect(line([rug, own, moon, old], false, "own")).toBe(
    "3 other launches · ≥ 1 graduated · best ≥ $90.0k · sold ≥ 1, after ~8s",
  );
  expect(line([old], true)).toBe("Last 1 launch · none seen to graduate · best ≥ $4.2k · no sale seen");
  expect(line([moon], false)).toBe("1 launch · 1 graduated · best $90.0k · sold none");
});
