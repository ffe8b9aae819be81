import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const coverageSchema = z.object({
  /** When the recorder was last known to be running. */
  until: z.number(),
  /** From and to: the spans in which the server was down or recording was paused. */
  gaps: z.array(z.tuple([z.number(), z.number()])),
});
/** When posts were being recorded. Without it, a time with no recordings would look like a time with no posts. */
export type Coverage = z.infer<typeof coverageSchema>;

export const COVERAGE_FILE = "coverage.json";
/** A running recorder says so this often. */
export const COVERAGE_NOTED_MS = 30_000;

/** Undefined if there is none yet, or it is damaged. */
export function readCoverage(folder: string): Coverage | undefined {
  try {
    return coverageSchema.parse(JSON.parse(readFileSync(join(folder, COVERAGE_FILE), "utf8")));
  } catch {
    return undefined;
  }
}

/** Notes that the recorder is running now, and forgets the gaps that ended before `keptFrom`. */
export function extendCoverage(coverage: Coverage | undefined, now: number, keptFrom: number): Coverage {
  const { until, gaps } = coverage ?? { until: now, gaps: [] };
  const kept = gaps.filter(([, to]) => to > keptFrom);
  return { until: now, gaps: now - until > 1.5 * COVERAGE_NOTED_MS ? [...kept, [until, now]] : kept };
}

export function unrecordedBetween(coverage: Coverage | undefined, from: number, to: number): number {
  const overlaps = coverage?.gaps.map(([start, end]) => Math.min(to, end) - Math.max(from, start)) ?? [];
  return overlaps.reduce((sum, overlap) => sum + Math.max(0, overlap), 0);
}
