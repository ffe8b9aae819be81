import type { KnownMiss } from "./known-misses";
import type { Result } from "./result";

export type Verdict = "reported" | "met" | "now met" | "known miss" | "regression" | "void";

export function verdictOf({ target, voidBecause }: Result, knownMisses: Record<string, KnownMiss>): Verdict {
  if (voidBecause) return "void";
  if (!target) return "reported";
  // An empty sample gives NaN, and a baseline of zero gives Infinity.
  if (!Number.isFinite(target.figure)) return "void";
  const isWithin = (limit: number) => ("atMost" in target ? target.figure <= limit : target.figure >= limit);
  const known = knownMisses[target.id];
  if (isWithin("atMost" in target ? target.atMost : target.atLeast)) return known ? "now met" : "met";
  return known && isWithin(known.bound) ? "known miss" : "regression";
}

export const failsRun = (verdict: Verdict, { strict }: { strict: boolean }) =>
  verdict === "regression" || verdict === "void" || (strict && verdict === "known miss");
