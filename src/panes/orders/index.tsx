import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { together } from "../../../protocol/clock";
import { onMessage } from "../../services/messages";
import { orderList, receiveOrders } from "../../state/orders";
import { CursorGrid } from "../../ui/CursorGrid";
import { Empty } from "../../ui/Empty";
import type { Pane } from "../pane";
import { OrderRow } from "./OrderRow";

function Orders(): ReactNode {
  const empty = useValue(() => orderList.ids$.get().length === 0);
  if (empty)
    return <Empty title="No orders yet">Every order appears here with what it cost, or why it did not fill.</Empty>;
  return <CursorGrid list={orderList} label="Recent orders" Row={OrderRow} estimatedRowHeight={31} />;
}

export const ordersPane: Pane = {
  id: "orders",
  title: "Orders",
  key: "o",
  path: "orders",
  Body: Orders,
  list: orderList,
  start: () =>
    together(
      onMessage("order_update", ({ data }) => receiveOrders([data])),
      onMessage("recent_orders", ({ data }) => receiveOrders(data)),
    ),
};
