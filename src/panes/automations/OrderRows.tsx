import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { RestingOrder } from "../../../protocol/trading/automation";
import type { Order } from "../../../protocol/trading/order";
import { coinNameOf, describeFill, walletNameOf } from "../../services/trading/order-text";
import { dayAndTime } from "../../ui/display/day";
import { now$ } from "../../ui/display/now";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import { age, clockTime, compactUsd, plain } from "../../ui/display/format";
import { grow } from "../../ui/styles/layout.css";
import { clipped, muted } from "../../ui/styles/text.css";
import { PaperMark } from "../shared/PaperMark";
import * as css from "./automations.css";
import { conditionText, isOpen, restingText } from "./labels";

const LOOKS: Partial<Record<string, "alarm" | "notice">> = {
  failed: "alarm",
  refused: "alarm",
  blind: "notice",
  paused: "notice",
};

export function Status({ status, open }: { status: string; open: boolean }): ReactNode {
  const look = open ? "accent" : (LOOKS[status] ?? "plain");
  return <span className={classes(chip({ look }), css.capitalised)}>{status}</span>;
}

export function RestingRow({ order, actions }: { order: RestingOrder; actions: ReactNode }): ReactNode {
  const facts = useValue(() => {
    const wallet = walletNameOf(order);
    if (!isOpen(order)) return wallet;
    const left = age(Date.parse(order.expiresAt) - now$.get());
    return `${wallet} · MC ${compactUsd(order.currentMarketCapUsd)} now · expires in ${left}`;
  });
  return (
    <>
      <div className={css.wrappingLine}>
        <span className={classes(css.subject, clipped)}>{restingText(order)}</span>
        <span>{conditionText(order)}</span>
        <Status status={order.status} open={isOpen(order)} />
      </div>
      <div className={css.line}>
        <span className={classes(grow, clipped, css.note)}>{facts}</span>
        {actions}
      </div>
      {order.note && <p className={css.note}>{plain(order.note)}</p>}
    </>
  );
}

/** An exit's own order, which outlives the position that it closed. */
export function FiredRow({ order, actions }: { order: Order; actions: ReactNode }): ReactNode {
  const { status, createdAt, reason, error } = order;
  const summary = useValue(() => (status === "filled" ? describeFill(order) : `Sell ${coinNameOf(order)}`));
  return (
    <>
      <div className={css.line}>
        <time className={muted} dateTime={createdAt} title={dayAndTime(createdAt)}>
          {clockTime(createdAt)}
        </time>
        <PaperMark of={order} />
        <span className={classes(grow, clipped)}>{summary}</span>
        {actions}
        <Status status={status} open={status === "pending"} />
      </div>
      <p className={css.note}>{plain([reason, error].filter(Boolean).join(" · "))}</p>
    </>
  );
}
