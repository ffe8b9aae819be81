import { type Command, rowCommands } from "../../commands/command";
import { symbolOf } from "../../services/trading/order-text";
import { focusPane } from "../../state/layout/focus";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import { exportOrders } from "./export-orders";
import { choices$, describeChoices, NO_CHOICES } from "./filter";
import { shownList, view$ } from "./lists";

export const dialogs = lazyDialogs(() => import("./dialogs"));

const group = "Orders";
const pane = "orders";
const onRow = rowCommands({
  group,
  pane,
  current: () => shownList().current(),
  nameOf: (item) => ("tradeId" in item ? `${item.side} ${symbolOf(item)}` : item.day),
});

export const orderCommands = {
  open: onRow({
    id: "orders.open",
    title: "Show the order's timeline and costs, or the day's orders",
    keys: ["enter"],
    hint: "open",
    run(item) {
      if ("tradeId" in item) return dialogs.open(({ OrderDialog }) => <OrderDialog order={item} />);
      choices$.set({ ...NO_CHOICES, walletId: choices$.peek().walletId, firstDay: item.day, lastDay: item.day });
      view$.set("history");
    },
  }),
  filter: {
    id: "orders.filter",
    title: "Filter orders",
    group,
    keys: ["f"],
    hint: "filter",
    pane,
    run: () => dialogs.open(({ FilterDialog }) => <FilterDialog />),
  },
  clear: {
    id: "orders.clearFilter",
    title: "Clear the order filter",
    group,
    keys: ["shift+f"],
    pane,
    when: () => describeChoices(choices$.get()) !== "",
    run: () => choices$.set(NO_CHOICES),
  },
  switchView: {
    id: "orders.switchView",
    title: "Switch between order history and P&L by day",
    group,
    keys: ["p"],
    hint: "P&L",
    pane,
    run: () => view$.set(view$.peek() === "history" ? "daily" : "history"),
  },
  showDaily: {
    id: "orders.showDaily",
    title: "Show realised P&L by day",
    group,
    run() {
      view$.set("daily");
      focusPane("orders");
    },
  },
  export: {
    id: "orders.export",
    title: "Export orders as CSV",
    group,
    detail: () => describeChoices(choices$.get()) || "Every order",
    run: () => void exportOrders(),
  },
} satisfies Record<string, Command>;
