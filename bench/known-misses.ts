export interface KnownMiss {
  /** The worst figure to expect, in the target's unit. Beyond it, the miss is a regression. */
  bound: number;
  reason: string;
}

/** Targets that Mintwire does not meet, by id. Each is also a miss in docs/developing/performance.md. */
export const KNOWN_MISSES: Record<string, KnownMiss> = {
  "node-cost.closed": { bound: 3_000_000, reason: "Recording is on by default" },
  "node-cost.open": { bound: 11_500_000, reason: "Recording is on by default" },
  "node-cost.processor": {
    bound: 1.3,
    reason: "It works out and sends more figures for each coin than the release did",
  },
  "start-up.ready": { bound: 6_000, reason: "The practice net first runs the trades of its opening history" },
};
