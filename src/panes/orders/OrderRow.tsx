import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Order } from "../../../protocol/order";
import { amountsOf, symbolOf } from "../../services/order-text";
import { nameOf, walletById } from "../../state/account";
import { classes } from "../../ui/classes";
import { chip } from "../../ui/controls.css";
import type { RowProps } from "../../ui/CursorGrid";
import { clockTime, sol, tokens, UNKNOWN } from "../../ui/format";
import { clipped, muted, strong } from "../../ui/text.css";
import * as css from "./OrderRow.css";

const LOOKS = { pending: "accent", filled: "plain", failed: "alarm", refused: "notice", expired: "notice" } as const;

function costsOf({ fill }: Order): string[] {
  const costs: [string, string | undefined][] = [
    ["venue fee", fill?.venueFeeLamports],
    ["network fee", fill?.networkFeeLamports],
    ["other costs", fill?.otherCostLamports],
    ["refundable rent", fill?.rentLamports],
  ];
  return costs.flatMap(([name, amount = "0"]) => (amount === "0" ? [] : `${name} ${sol(amount, 6)}`));
}

export function OrderRow({ item: order, selected }: RowProps<Order>): ReactNode {
  const walletName = useValue(() => nameOf(walletById(order.walletId)));
  const amounts = amountsOf(order);
  return (
    <div className={css.order}>
      <div className={css.line}>
        <span className={muted}>{clockTime(order.createdAt)}</span>
        <span>{order.side === "buy" ? "Buy" : "Sell"}</span>
        <span className={classes(strong, clipped)}>{symbolOf(order)}</span>
        <span className={classes(css.amount, muted)}>{amounts.tokens === null ? UNKNOWN : tokens(amounts.tokens)}</span>
        <span className={css.amount}>{sol(amounts.lamports)} SOL</span>
        <span className={classes(chip({ look: LOOKS[order.status] }), css.status)}>{order.status}</span>
      </div>
      {order.error && <p className={css.note}>{order.error}</p>}
      {selected && <p className={css.note}>{[walletName, ...costsOf(order)].join(" · ")}</p>}
    </div>
  );
}
