import { z } from "zod";
import { type PathPoint, pathPointSchema } from "../../../protocol/trading/journal";

export const pathsSchema = z.array(z.array(pathPointSchema));

const FIRST_SPAN_MS = 1_000;
const MOST_POINTS = 160;

/** Adds a point to a run, or widens the last one if both fall in the same span. */
function extend(run: PathPoint[], point: PathPoint, spanMs: number): void {
  const last = run.at(-1);
  const [at, low, high, close] = point;
  if (!last || at - last[0] >= spanMs) run.push(point);
  else run[run.length - 1] = [last[0], Math.min(last[1], low), Math.max(last[2], high), close];
}

/** A market cap over time, in a bounded number of points. It gets coarser as it grows, and keeps every extreme. */
export class PricePath {
  private spanMs = FIRST_SPAN_MS;
  private isBroken = true;

  /** Each run is a time in which the price was followed without a break. */
  constructor(public runs: PathPoint[][] = []) {}

  get peak(): number {
    return Math.max(...this.runs.flat().map(([, , high]) => high));
  }

  get trough(): number {
    return Math.min(...this.runs.flat().map(([, low]) => low));
  }

  add(at: number, marketCap: number): void {
    const lastAt = this.runs.at(-1)?.at(-1)?.[0] ?? -Infinity;
    // A break that is shorter than a span would not show.
    if (this.isBroken && at - lastAt >= 2 * this.spanMs) this.runs.push([]);
    this.isBroken = false;
    const run = this.runs.at(-1) ?? [];
    const { length } = run;
    extend(run, [at, marketCap, marketCap, marketCap], this.spanMs);
    if (run.length > length) while (this.runs.flat().length > MOST_POINTS) this.coarsen();
  }

  noteBreak(): void {
    this.isBroken = true;
  }

  private coarsen(): void {
    this.spanMs *= 2;
    const runs: PathPoint[][] = [];
    for (const points of this.runs) {
      const gapMs = (points[0]?.[0] ?? 0) - (runs.at(-1)?.at(-1)?.[0] ?? -Infinity);
      if (gapMs >= 2 * this.spanMs) runs.push([]);
      for (const point of points) extend(runs.at(-1) ?? [], point, this.spanMs);
    }
    this.runs = runs;
  }
}
