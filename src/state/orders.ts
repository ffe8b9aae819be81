import type { Order } from "../../protocol/order";
import { CursorList } from "./cursor-list";

const ORDERS_KEPT = 1_000;

export const orderList = new CursorList<Order>((order) => order.tradeId);

/** A settled order never goes back to pending, in whatever order the messages come. */
export function receiveOrders(orders: Order[]): void {
  const byId = new Map(orderList.all().map((order) => [order.tradeId, order]));
  for (const order of orders)
    if (order.status !== "pending" || !byId.has(order.tradeId)) byId.set(order.tradeId, order);
  const newestFirst = [...byId.values()].sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  // Nothing trades from this list, and a new order should never have to wait.
  orderList.release();
  orderList.replace(newestFirst.slice(0, ORDERS_KEPT));
}
