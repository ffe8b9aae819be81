import fc from "fast-check";
import { expect, test } from "vitest";
import { PricePath } from "../../server/positions/journal/price-path";
import { inClosingOrder, ResultSeries } from "../../server/positions/journal/result-series";

const SEEDED = { seed: 1, numRuns: 40 };
const outcome = (id: number, closedMs: number, realised: number) => ({
  id: String(id),
  closedMs,
  realised: BigInt(realised),
  invested: 100n,
  fees: 1n,
});

test("results name the count, wins, median, total and the largest fall from a high", () => {
  const series = new ResultSeries();
  [50, -30, 10, -60, 0, 100].forEach((realised, at) => series.add(outcome(at, at, realised)));
  expect(series.results()).toEqual({
    count: 6,
    wins: 3,
    medianPercent: 5,
    totalLamports: "70",
    feesLamports: "6",
    drawdownLamports: "80",
  });
  expect(series.runningResult().map(([, total]) => total)).toEqual([0, 50, 20, 30, -30, -30, 70]);
});

test("trips that come late or change give the figures of a fresh count, and the plot keeps the extremes", () => {
  const changes = fc.array(fc.tuple(fc.nat(300), fc.integer({ min: -100, max: 300 })), {
    minLength: 1,
    maxLength: 400,
    size: "max",
  });
  fc.assert(
    fc.property(changes, (steps) => {
      const kept = new ResultSeries();
      const latest = new Map();
      for (const [id, realised] of steps) {
        if (latest.has(id)) kept.remove(latest.get(id));
        latest.set(id, outcome(id, id % 50, realised));
        kept.add(latest.get(id));
      }
      const fresh = new ResultSeries();
      let total = 0;
      const totals = [0];
      for (const trip of [...latest.values()].sort(inClosingOrder)) {
        fresh.add(trip);
        totals.push((total += Number(trip.realised)));
      }
      expect(kept.results()).toEqual(fresh.results());
      const plotted = kept.runningResult().map(([, amount]) => amount);
      expect([Math.min(...plotted), Math.max(...plotted), plotted.at(-1)]).toEqual([
        Math.min(...totals),
        Math.max(...totals),
        total,
      ]);
    }),
    SEEDED,
  );
});

test("a price path stays small through a month with many breaks, and keeps its peak, trough and a long gap", () => {
  const path = new PricePath();
  const DAY_MS = 86_400_000;
  for (let at = 0; at < 30 * DAY_MS; at += 600_000) {
    if (at % 6_000_000 === 0 || (at > 10 * DAY_MS && at < 15 * DAY_MS)) path.noteBreak();
    else path.add(at, at === 600_000 ? 9 : at === 1_200_000 ? 1 : 5);
  }
  expect(path.runs.flat().length).toBeLessThanOrEqual(160);
  expect([path.peak, path.trough, path.runs.length]).toEqual([9, 1, 2]);
});
