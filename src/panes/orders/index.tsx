import { observe } from "@legendapp/state";
import { useValue } from "@legendapp/state/react";
import { ReceiptText } from "lucide-react";
import { type ReactNode } from "react";
import { type Cancel, together } from "../../../protocol/base/clock";
import { onMessage } from "../../services/socket-messages";
import { queryClient } from "../../services/queries";
import { funds$, onPaper } from "../../state/account";
import { receiveOrders, recentOrders$ } from "../../state/trading/orders";
import { clipped } from "../../ui/styles/text.css";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { orderCommands as commands, dialogs } from "./commands";
import { choices$, describeChoices, NO_CHOICES } from "./filter";
import { shownList, view$ } from "./lists";

function Summary(): ReactNode {
  const text = useValue(() => {
    const choices = choices$.get();
    if (view$.get() === "history") return describeChoices(choices);
    return (
      describeChoices({ ...NO_CHOICES, walletId: choices.walletId }) ||
      (onPaper() ? "All paper wallets" : "All wallets")
    );
  });
  return <span className={clipped}>{text}</span>;
}

/** Rent recovery realises its fee without an order, so the wallets' totals are watched too. */
function keepDaysFresh(): Cancel {
  let known: string | undefined;
  const refresh = (): void => void queryClient.invalidateQueries({ queryKey: ["history", "daily"] });
  return together(
    onMessage("order_update", ({ data }) => data.fill && refresh()),
    observe(
      () => funds$.pick((funds) => funds.map(({ realisedLamports }) => realisedLamports).join()),
      ({ value: totals }) => {
        if (totals !== known) refresh();
        known = totals;
      },
    ),
  );
}

export const ordersPane: Pane = {
  id: "orders",
  title: "Orders",
  key: "o",
  path: "orders",
  Icon: ReceiptText,
  navigationOrder: 5,
  Body: lazyBody("orders", async () => (await import("./Orders")).default),
  Summary,
  commands: Object.values(commands),
  get list() {
    return shownList();
  },
  start() {
    dialogs.preload();
    return together(
      onMessage("order_update", ({ data }) => receiveOrders([data])),
      onMessage("recent_orders", ({ data }) => receiveOrders(data)),
      keepDaysFresh(),
      // Whoever signs in next must not see these.
      () => recentOrders$.set([]),
    );
  },
};
