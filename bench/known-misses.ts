export interface KnownMiss {
  /** The worst figure to expect, in the target's unit. Beyond it, the miss is a regression. */
  bound: number;
  reason: string;
}

/** Targets that Mintwire does not meet, by id. Each is also a miss in docs/developing/performance.md. */
export const KNOWN_MISSES: Record<string, KnownMiss> = {
  "armed-order.alternating": { bound: 14, reason: "Signing is several times slower from cold caches" },
  "orders.close": { bound: 0.5, reason: "The frame, the signature, the flush and the request alone take 0.2×" },
  "orders.wide": { bound: 0.5, reason: "The frame, the signature, the flush and the request alone take 0.2×" },
  "orders.busy": { bound: 3, reason: "One order in a hundred meets a slow flush or waits for a core" },
  stops: { bound: 5, reason: "The practice node runs the 200 sales on the same two cores" },
  "keys.p95": { bound: 6, reason: "Redrawing 30 rows takes two frames, on cores that the server shares" },
  "node-cost.closed": { bound: 3_000_000, reason: "Recording is on by default" },
  "node-cost.open": { bound: 11_500_000, reason: "Recording is on by default" },
  "node-cost.processor": {
    bound: 1.3,
    reason: "With no terminal open it already takes 0.4×, and no one step is large",
  },
  "start-up.ready": { bound: 6_000, reason: "The practice net first runs the trades of its opening history" },
};
