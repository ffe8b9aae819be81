import type { OrderStatus } from "../../protocol/trading/order";

/** An order is "received" until it is first stored. */
type Stage = OrderStatus | "received";

/** Every status that an order can move to. There is no time-out: silence does not show whether a swap landed. */
const NEXT_STATUSES = {
  received: ["refused", "pending"],
  pending: ["filled", "failed", "expired"],
  refused: [],
  filled: [],
  failed: [],
  expired: [],
} as const satisfies Record<Stage, readonly OrderStatus[]>;

export type StatusAfter<From extends Stage> = (typeof NEXT_STATUSES)[From][number];

export function requireTransition(from: Stage, to: OrderStatus): void {
  const allowed: readonly OrderStatus[] = NEXT_STATUSES[from];
  if (!allowed.includes(to)) throw new Error(`An order cannot go from ${from} to ${to}`);
}
