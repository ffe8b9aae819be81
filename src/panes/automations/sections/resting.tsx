import type { RestingOrder } from "../../../../protocol/trading/automation";
import { cancelResting, report } from "../actions";
import { conditionText, isOpen, restingText } from "../labels";
import type { Row } from "../list";
import { RestingRow } from "../OrderRows";
import { action, automationRows, LATEST, type Section } from "./section";

function rowOf(order: RestingOrder): Row {
  const cancel = (): void => report("Error cancelling resting order", cancelResting(order));
  const remove = order.status === "waiting" ? cancel : undefined;
  return {
    id: order.id,
    name: `${restingText(order)} when ${conditionText(order)}`,
    data: order,
    remove,
    draw: () => <RestingRow order={order} actions={remove && action("Cancel", remove)} />,
  };
}

export const restingSection: Section = {
  id: "resting",
  title: "Resting orders",
  rows: () =>
    automationRows(({ resting }) =>
      [...resting.filter(isOpen), ...resting.filter((order) => !isOpen(order)).slice(0, LATEST)].map(rowOf),
    ),
};
