import type { Order } from "../../../../protocol/trading/order";
import { symbolOf } from "../../../services/trading/order-text";
import { recentOrders$ } from "../../../state/trading/orders";
import { dialogs } from "../commands";
import type { Row } from "../list";
import { FiredRow } from "../OrderRows";
import { action, LATEST, type Section } from "./section";

function rowOf(order: Order): Row {
  const open = (): void => dialogs.open(({ OrderDialog }) => <OrderDialog order={order} />);
  return {
    id: order.tradeId,
    name: symbolOf(order),
    data: order,
    open,
    draw: (selected) => <FiredRow order={order} actions={selected && action("Details", open)} />,
  };
}

export const firedSection: Section = {
  id: "fired",
  title: "Latest exits",
  rows: () =>
    recentOrders$
      .get()
      .filter(({ origin }) => origin === "exit" || origin === "panic")
      .slice(0, LATEST)
      .map(rowOf),
};
