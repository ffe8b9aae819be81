export interface KnownMiss {
  /** The worst figure to expect, in the target's unit. Beyond it, the miss is a regression. */
  bound: number;
  reason: string;
}

/** Targets that Mintwire does not meet, by id. Each is also a miss in docs/developing/performance.md. */
export const KNOWN_MISSES: Record<string, KnownMiss> = {
  "node-cost.closed": { bound: 3_000_000, reason: "Recording is on by default" },
  "node-cost.open": { bound: 11_500_000, reason: "Recording is on by default" },
};
