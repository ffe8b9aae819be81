import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import type { Coin } from "../../protocol/market/coin";
import { passesTokenFilters, type TokenFilters } from "../../protocol/market/token-filters";
import { Candles } from "../../server/market/charts/candles";
import { newCoin } from "../../server/market/coins/coin-state";
import { CoinStore } from "../../server/market/coins/coin-store";
import { RequestBudget } from "../../server/market/feed/request-budget";
import { Holders } from "../../server/market/risk/holders";
import { smallPrice } from "../../src/panes/chart/scale";
import { VirtualClock } from "../support/virtual-clock";

describe("token filters", () => {
  const now = Date.parse("2026-12-01T12:00:00Z");
  const passes = (coin: Partial<Coin>, filters: Partial<TokenFilters>) =>
    passesTokenFilters(coin as Coin, { ...defaultSettings.tokenFilters, ...filters }, now);

  test.each([
    ["marketCap", "marketCap"],
    ["volume", "volume"],
    ["numberOfHolders", "holders"],
    ["devHoldings", "devWalletPercent"],
    ["topTenHoldings", "top10Percent"],
    ["bundleHoldings", "bundlePercentage"],
    ["sniperHoldings", "sniperPercentage"],
  ])("%s is inclusive, and lets an unknown figure pass", (filter, figure) => {
    const results = [0, 2.5, 10, 10.01, null].map((value) =>
      passes({ [figure]: value }, { [filter]: { min: 2.5, max: 10 } }),
    );
    expect(results).toEqual([false, true, true, false, true]);
  });

  test("a bound of 0 is a bound, age is in minutes, and a launchpad must be listed", () => {
    expect(passes({ devWalletPercent: 0.1 }, { devHoldings: { min: null, max: 0 } })).toBe(false);
    const young = { ageMinutes: { min: null, max: 5 } };
    const times = ["2026-12-01T11:55:00Z", "2026-12-01T11:54:59Z", null];
    expect(times.map((created_at) => passes({ created_at }, young))).toEqual([true, false, true]);
    const launchpads = ["pump", "bonk", null] as const;
    expect(launchpads.map((launchpad) => passes({ launchpad }, { launchpad: ["bonk"] }))).toEqual([false, true, false]);
  });
});

test("candles of every length agree with the trades and open at the last close, in whatever order the seconds arrive", () => {
  const trade = fc.record({ time: fc.nat(900), price: fc.integer({ min: 1, max: 99 }), volume: fc.nat(50) });
  const trades = fc.uniqueArray(trade, { selector: ({ time }) => time, minLength: 1, maxLength: 60 });
  fc.assert(
    fc.property(trades, fc.constantFrom(1, 5, 15, 60, 300), (list, seconds) => {
      const candles = new Candles(seconds < 60 ? 1 : 60, 1_000);
      for (const { time, price, volume } of list) candles.add({ time, slot: time, before: price, price, volume });
      const starts = [...new Set(list.map(({ time }) => time - (time % seconds)))].sort((a, b) => a - b);
      const expected = starts.map((start) => {
        const within = list
          .filter(({ time }) => time >= start && time < start + seconds)
          .sort((a, b) => a.time - b.time);
        const earlier = list.filter(({ time }) => time < start).sort((a, b) => a.time - b.time);
        const prices = [...earlier.slice(-1), ...within].map(({ price }) => price);
        const volume = within.reduce((sum, at) => sum + at.volume, 0);
        return [start, prices[0], Math.max(...prices), Math.min(...prices), prices.at(-1), volume];
      });
      expect(candles.merged(seconds, 0)).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test("holders' totals are the same whether a gap's trades came in order or were filled in later", () => {
  const steps = fc.array(
    fc.record({ who: fc.nat(14), amount: fc.integer({ min: -90, max: 99 }), missed: fc.boolean() }),
    { size: "medium" },
  );
  fc.assert(
    fc.property(steps, (list) => {
      const balances = new Map<number, number>();
      const trades = list.map(({ who, amount, missed }, at) => {
        const change = Math.max(amount, -(balances.get(who) ?? 0));
        balances.set(who, (balances.get(who) ?? 0) + change);
        return { who: `w${who}`, change, slot: 10 + (at >> 1), missed };
      });
      const [inOrder, filled] = [new Holders("w0", 10), new Holders("w0", 10)];
      for (const { who, change, slot } of trades) inOrder.trade(who, change, slot, false);
      for (const { who, change, slot } of trades.toSorted((a, b) => +a.missed - +b.missed))
        filled.trade(who, change, slot, true);
      filled.settle();
      const held = [...balances.values()].filter(Boolean).sort((a, b) => b - a);
      expect([filled.count, filled.held]).toEqual([held.length, inOrder.held]);
      expect(filled.largest(10).map(({ balance }) => balance)).toEqual(held.slice(0, 10));
    }),
    { seed: 1 },
  );
});

test("the budget holds its rate, serves a launch first, and refuses a backlog", async () => {
  const clock = new VirtualClock();
  const budget = new RequestBudget(10, async () => null, clock);
  const served: string[] = [];
  const results = Array.from({ length: 230 }, () => budget.admit("listed").then(() => served.push("listed")));
  void budget.admit("launch").then(() => served.push("launch"));
  await Promise.all(results.slice(218).map((result) => expect(result).rejects.toThrow("Too many requests")));
  await clock.advance(3_000);
  // Lists leave two requests unspent.
  expect(served).toHaveLength(18 + 30);
  expect(served.indexOf("launch")).toBe(18);
});

test("idle coins are dropped, and never one that is held or kept", async () => {
  const clock = new VirtualClock();
  const book = new CoinStore(clock, (mint) => mint === "held");
  const add = (mint: string) =>
    book.add(
      newCoin({ mint, name: "", symbol: "", uri: "", launchpad: null, quoteMint: "", supply: 1, decimals: 6 }, clock),
    );
  for (const mint of ["held", "watched", "idle"]) add(mint);
  await clock.advance(7 * 3_600_000);
  book.keep(book.get("watched")!);
  book.sweep();
  expect(book.all().map(({ mint }) => mint)).toEqual(["held", "watched"]);

  for (let count = 0; count < 12_000; count++) add(`coin ${count}`);
  expect(book.size).toBeLessThanOrEqual(10_501);
  expect(["held", "watched", "coin 0", "coin 11999"].map((mint) => !!book.get(mint))).toEqual([
    true,
    true,
    false,
    true,
  ]);
});

test("a tiny price keeps its digits", () => {
  expect([2.84e-8, 9.9999e-8, 1.5e-12, 0.0123].map(smallPrice)).toEqual([
    "0.0₇2840",
    "0.0₆1000",
    "0.0₁₁1500",
    "0.0123",
  ]);
});
