import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { durationText, readDuration } from "../../protocol/text/duration";
import { halfFilledLevel, levelsOf, toExitLevels } from "../../protocol/trading/levels";
import { changedLevels, readLevels, textsOf } from "../../src/panes/automations/exits/level-texts";
import { readResting } from "../../src/panes/automations/resting/resting-form";

describe("levels as people type them", () => {
  test.each(["20", "-20", "−20", " - 20 % ", "20,0", "２０"])("a stop of %j is a fall of 20%", (typed) => {
    expect(readLevels({ sl_trigger_percentage: typed, sl_sell_percentage: "100%" })).toEqual({
      levels: { sl_trigger_percentage: 20, sl_sell_percentage: 100 },
      errors: {},
    });
  });

  test.each([
    ["sl_trigger_percentage", "100", /under 100%/],
    ["sl_trigger_percentage", "0", /at least 0.01%/],
    ["tp1_trigger_percentage", "-50", /cannot be negative/],
    ["tp1_trigger_percentage", "soon", /not a number/],
    ["tp1_trigger_percentage", "1,000", /could mean/],
    ["tp1_sell_percentage", "100.5", /0.01 to 100/],
    ["tp1_sell_percentage", "33.333", /two decimals/],
    ["time_trigger_seconds", "30", /Add a unit/],
    ["time_trigger_seconds", "400d", /up to a year/],
  ] as const)("%s of %j is refused with its cause", (field, typed, cause) => {
    const { levels, errors } = readLevels({ [field]: typed });
    expect(errors[field]).toMatch(cause);
    expect(levels).toEqual({});
  });

  test.each([
    ["sl", "Entry", "sl_gain", 0],
    ["sl", "+20 %", "sl_gain", 20],
    ["sl", "$8,000", "sl_cap", 8_000],
    ["tp2", "2,5×", "tp2", 150],
    ["tp2", "100 K", "tp2_cap", 100_000],
  ])("a position's %s of %j is %s %d", (row, typed, id, trigger) => {
    const texts = { [`${row}_trigger_percentage`]: typed, [`${row}_sell_percentage`]: "50" };
    expect(levelsOf(readLevels(texts).levels)).toEqual([{ id, trigger, sellPercent: 50 }]);
    expect(Object.keys(readLevels(texts, { forStrategy: true }).errors)).toHaveLength(id === row ? 0 : 1);
  });

  test("a half-filled level is an error on its empty half", () => {
    expect(readLevels({ tp2_trigger_percentage: "50", time_sell_percentage: "10" }).errors).toEqual({
      tp2_sell_percentage: "Take profit 2 needs both a trigger and a sell percentage.",
      time_trigger_seconds: "Time limit needs both a trigger and a sell percentage.",
    });
  });

  test("an update names only the levels that were edited, whole, and clears one with null", () => {
    const stop = { sl_trigger_percentage: -20, sl_sell_percentage: 100 };
    const before = { ...stop, tp1_trigger_percentage: 50, tp1_sell_percentage: 25, creator_sell_percentage: 50 };
    const { levels } = readLevels({ ...textsOf(before), tp1_sell_percentage: "30", creator_sell_percentage: " " });
    expect(changedLevels(before, levels)).toEqual({
      tp1_trigger_percentage: 50,
      tp1_sell_percentage: 30,
      creator_sell_percentage: null,
    });
  });

  test("saved levels load into the form and read back unchanged", () => {
    const percent = fc.integer({ min: 1, max: 9_999 }).map((bps) => bps / 100);
    const seconds = fc.integer({ min: 1, max: 365 * 86_400 });
    fc.assert(
      fc.property(percent, percent, seconds, (trigger, sellPercent, time) => {
        const levels = toExitLevels([
          { id: "sl", trigger, sellPercent },
          { id: "creator", trigger: 0, sellPercent },
          { id: "time", trigger: time, sellPercent },
          { id: "tp3", trigger, sellPercent },
          { id: "sl_gain", trigger, sellPercent },
          { id: "tp1_cap", trigger: time + trigger, sellPercent },
          { id: "breakeven", trigger: 0, sellPercent },
        ]);
        expect(halfFilledLevel(levels)).toBeUndefined();
        expect(levelsOf(levels)).toHaveLength(7);
        expect(readLevels(textsOf(levels))).toEqual({ levels, errors: {} });
      }),
      { seed: 4 },
    );
  });
});

test.each(["90m", "1h 30m", "1h30m", " 1.5 Hours ", "1,5h", "1 hour, 30 mins", "5400s"])(
  "%j is an hour and a half",
  (typed) => {
    expect(durationText(readDuration(typed).value!)).toBe("1h 30m");
  },
);

test.each(["", "soon", "-5m", "5 months", "1h 30", "0s", "1,000s"])("%j is no duration", (typed) => {
  expect(readDuration(typed).error).toBeDefined();
});

describe("a resting order's form", () => {
  const bound = { id: "r1", tokenAddress: "mint", walletId: "w" };
  const texts = { sol: "0,5 SOL", percent: "nonsense", marketCap: "$30K", expiry: "2h", slippage: "" };

  test("reads only the fields of its side", () => {
    expect(readResting("buy", texts, { ...bound, postId: "7" }).request).toEqual({
      postId: "7",
      ...bound,
      side: "buy",
      amountLamports: "500000000",
      marketCapUsd: 30_000,
      expiresInSeconds: 7_200,
    });
  });

  test("names each fault, and makes no request", () => {
    expect(readResting("sell", { ...texts, percent: "150", marketCap: "0", expiry: "31d" }, bound)).toEqual({
      errors: {
        percent: "It must be from 0.01 to 100.",
        marketCap: "It must be above 0.",
        expiry: "It must be at most 30 days.",
      },
    });
  });
});
