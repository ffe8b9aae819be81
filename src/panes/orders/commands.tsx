import type { Command } from "../../commands/command";
import { focusPane } from "../../state/layout/focus";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import { focusedPane$ } from "../../ui/focus";
import { exportOrders } from "./export-orders";
import { choices$, describeChoices, NO_CHOICES } from "./filter";
import { shownList, view$ } from "./lists";

export const dialogs = lazyDialogs(() => import("./dialogs"));

const group = "Orders";
const here = (): boolean => focusedPane$.get() === "orders";

export const orderCommands = {
  open: {
    id: "orders.open",
    title: "Show the order's timeline and costs, or the day's orders",
    group,
    keys: ["enter"],
    hint: "open",
    when: () => here() && shownList().current() !== undefined,
    run() {
      const item = shownList().current();
      if (!item) return;
      if ("tradeId" in item) return dialogs.open(({ OrderDialog }) => <OrderDialog order={item} />);
      choices$.set({ ...NO_CHOICES, walletId: choices$.peek().walletId, firstDay: item.day, lastDay: item.day });
      view$.set("history");
    },
  },
  filter: {
    id: "orders.filter",
    title: "Filter orders",
    group,
    keys: ["f"],
    hint: "filter",
    when: here,
    run: () => dialogs.open(({ FilterDialog }) => <FilterDialog />),
  },
  clear: {
    id: "orders.clearFilter",
    title: "Clear the order filter",
    group,
    keys: ["shift+f"],
    when: () => here() && describeChoices(choices$.get()) !== "",
    run: () => choices$.set(NO_CHOICES),
  },
  switchView: {
    id: "orders.switchView",
    title: "Switch between order history and P&L by day",
    group,
    keys: ["p"],
    hint: "P&L",
    when: here,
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
