import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Order } from "../../../protocol/trading/order";
import { ORIGINS } from "../../../protocol/trading/origins";
import { amountsOf, coinNameOf, walletNameOf } from "../../services/trading/order-text";
import { signedSol, sol, tokens } from "../../state/trading/amount-text";
import { dayAndTime } from "../../ui/display/day";
import { openOverlay } from "../../ui/dialogs/overlay";
import { RowButton } from "../../ui/controls/Button";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import type { RowProps } from "../../ui/lists/CursorGrid";
import { clockTime, compactUsd, plain, toneOf, UNKNOWN } from "../../ui/display/format";
import { grow, row } from "../../ui/styles/layout.css";
import { clipped, muted, strong, tone } from "../../ui/styles/text.css";
import { totalCostsOf } from "./costs";
import { dayName } from "./days";
import { dayOf } from "./filter";
import { OrderDialog } from "./OrderDialog";
import * as css from "./OrderRow.css";
import { PaperMark } from "../shared/PaperMark";

const LOOKS = { pending: "accent", filled: "plain", failed: "alarm", refused: "notice", expired: "notice" } as const;

export function OrderRow({ item: order, selected }: RowProps<Order>): ReactNode {
  const walletName = useValue(() => walletNameOf(order));
  const { createdAt, fill, status, marketCapUsd, postAuthor } = order;
  const amounts = amountsOf(order);
  const day = dayOf(new Date(createdAt));
  const realised = fill && fill.realisedLamports !== "0" ? BigInt(fill.realisedLamports) : null;
  const facts = [
    walletName,
    marketCapUsd !== null && `at ${compactUsd(marketCapUsd)} MC`,
    postAuthor !== null && `on a post by @${plain(postAuthor)}`,
    fill && `costs ${sol(totalCostsOf(fill), 6)}`,
    realised !== null && `realised ${signedSol(realised)}`,
  ];
  return (
    <div className={css.order}>
      <div className={css.line}>
        <time className={classes(css.time, muted)} dateTime={createdAt} title={dayAndTime(createdAt)}>
          {day === dayOf(new Date()) ? clockTime(createdAt) : dayName(day)}
        </time>
        <span>{order.side === "buy" ? "Buy" : "Sell"}</span>
        <span className={row}>
          <span className={classes(strong, clipped)}>{coinNameOf(order)}</span>
          <PaperMark of={order} />
        </span>
        <span className={classes(css.wide, muted, clipped)}>{walletName}</span>
        <span className={classes(css.wide, muted)}>{ORIGINS[order.origin].name}</span>
        <span className={classes(css.wide, css.amount, muted)}>
          {amounts.tokens === null ? UNKNOWN : tokens(amounts.tokens)}
        </span>
        <span className={classes(css.middling, css.amount)} title="The market cap at which it filled">
          {status === "filled" && compactUsd(marketCapUsd)}
        </span>
        <span className={css.amount}>
          {sol(amounts.lamports)}
          <span className={css.unit}> SOL</span>
        </span>
        <span className={classes(css.wide, css.amount, tone[toneOf(realised)])}>
          {realised !== null && `P&L ${signedSol(realised)}`}
        </span>
        <span className={classes(chip({ look: LOOKS[status] }), css.status)}>{status}</span>
      </div>
      {order.reason && <p className={css.note}>{plain(order.reason)}</p>}
      {order.error && <p className={css.note}>{plain(order.error)}</p>}
      {selected && (
        <div className={row}>
          <p className={classes(css.note, grow)}>{facts.filter(Boolean).join(" · ")}</p>
          <RowButton onClick={() => openOverlay(<OrderDialog order={order} />)}>Details</RowButton>
        </div>
      )}
    </div>
  );
}
