import type { Order } from "../../../protocol/trading/order";
import { value } from "../../ui/value";

const ORDERS_KEPT = 1_000;

/** The recent orders, as the socket tells of them, whatever the Orders pane is filtered by. */
export const recentOrders$ = value<readonly Order[]>([]);

/** Newest first. A settled order never goes back to pending, in whatever order the copies come. */
export function mergeOrders(...lists: (readonly Order[])[]): Order[] {
  const byId = new Map<string, Order>();
  for (const order of lists.flat())
    if (order.status !== "pending" || !byId.has(order.tradeId)) byId.set(order.tradeId, order);
  return [...byId.values()].sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
}

export function receiveOrders(orders: Order[]): void {
  recentOrders$.set(mergeOrders(recentOrders$.peek(), orders).slice(0, ORDERS_KEPT));
}
