export interface KnownMiss {
  /** The worst figure to expect, in the target's unit. Beyond it, the miss is a regression. */
  bound: number;
  reason: string;
}

const RECORDING = "Recording is on by default, and its cost varies with the four coins that are posted in the count";

/** Targets that Mintwire does not meet, by id. Each is also described in docs/developing/performance.md. */
export const KNOWN_MISSES: Record<string, KnownMiss> = {
  "armed-order.alternating": { bound: 14, reason: "Signing is several times slower from cold caches" },
  "orders.close": { bound: 0.5, reason: "The frame, the signature, the flush and the request alone take 0.2×" },
  "orders.wide": { bound: 0.5, reason: "The frame, the signature, the flush and the request alone take 0.2×" },
  "orders.busy": { bound: 2.5, reason: "One order in a hundred meets a slow flush or waits for a core" },
  stops: { bound: 4.5, reason: "The practice node runs the 200 sales on the same two cores" },
  "keys.p95": { bound: 4.5, reason: "Redrawing 30 rows takes two frames, on cores that the server shares" },
  "keys.load": { bound: 7_000, reason: "The browser, the server and the flood fill two slow cores" },
  "palette.opens": { bound: 45, reason: "It falls on either side of the target, by machine" },
  "palette.keystroke": { bound: 45, reason: "It falls on either side of the target, by machine" },
  "palette.slowed": { bound: 90, reason: "Opening takes most of two frames at full speed" },
  "rules.crowded": { bound: 1.3, reason: "The baseline's server trades twice as often, which alone gives 1.14×" },
  "exits.crowded": { bound: 6, reason: "One stop in a hundred meets a flush, or a collection of the larger heap" },
  "decode.pump": { bound: 8.5, reason: "It falls on either side of the target, by machine" },
  "sockets.p99": { bound: 2.2, reason: "One process holds all the clients, and its pauses decide the figure" },
  "node-cost.closed": { bound: 5_000_000, reason: RECORDING },
  "node-cost.open": { bound: 12_000_000, reason: RECORDING },
  "node-cost.processor": {
    bound: 1.1,
    reason: "With no terminal open it already takes nearly half as much, and no one step is large",
  },
  "start-up.first-page": { bound: 3_000, reason: "It falls on either side of the target, by machine" },
  "start-up.ready": { bound: 6_500, reason: "The practice net first runs the trades of its opening history" },
};
