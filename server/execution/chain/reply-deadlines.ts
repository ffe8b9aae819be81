import type { Clock } from "../../../protocol/base/clock";
import { NodeError } from "../../chain/nodes/node-error";
import type { PendingOrder } from "../order-store";

const LEAST_MISSES = 3;
export const WAIT_MS = {
  refused: 1_000,
  /** A node's index of transactions often runs a few seconds behind its statuses. */
  usual: 5_000,
  /** For a node that may recover, while no exit depends on the answer. */
  unhurried: 30_000,
};

/** Asking again would get the same refusal. */
export const isRefusedForGood = (error: unknown): boolean =>
  !(error instanceof NodeError) || error.kind === "noHistory" || error.kind === "unsupported";

/** Decides when to stop asking a node for something about an order, and to go by the wallet's balances instead. */
export class ReplyDeadlines {
  private readonly misses = new WeakMap<PendingOrder, { since: number; count: number }>();

  constructor(private readonly clock: Clock) {}

  /** Counts one more failed try, and says whether to give up. */
  runsOut(order: PendingOrder, waitMs: number): boolean {
    const now = this.clock.monotonic();
    const { since = now, count = 0 } = this.misses.get(order) ?? {};
    this.misses.set(order, { since, count: count + 1 });
    return count + 1 >= LEAST_MISSES && now - since >= waitMs;
  }
}
