import { shortAddress } from "../../protocol/address";
import { type Cancel, together } from "../../protocol/clock";
import { solText } from "../../protocol/money";
import type { Notice } from "../../protocol/notice";
import type { Signal } from "../../protocol/signal";
import type { Prices } from "../market/prices";
import type { StoredOrder } from "../trading/order-store";
import type { Outbox } from "../trading/outbox";
import type { ExitEngine } from "./exit-engine";
import type { RestingBook } from "./resting-book";

interface Parts {
  notices: Signal<Notice>;
  outbox: Outbox;
  exits: ExitEngine;
  resting: RestingBook;
  prices: Prices;
}

function noticeOf(order: StoredOrder): Notice | null {
  const { origin, status, reason, error, fill, mint, action } = order;
  if (origin === "manual" || origin === "apiKey" || status === "pending") return null;
  const symbol = order.symbol || shortAddress(mint);
  const about = { userId: order.user_id, id: `automation:${order.trade_id}`, mint };
  if (status === "filled" && fill) {
    const title = `${origin === "resting" ? "Resting order filled" : "Exit fired"}: ${symbol}`;
    return {
      ...about,
      kind: "exit",
      title,
      body: `${reason ?? ""} ${action === "buy" ? "Bought" : "Sold"} for ${solText(fill.swap)}.`,
    };
  }
  const title = `${origin === "resting" ? "Resting order" : "Exit"} did not fill: ${symbol}`;
  return { ...about, kind: "warning", title, body: `${reason ?? ""} ${error ?? ""} It stays armed.` };
}

/** Tells users what automation did in their name, and what it could not do. */
export class Announcer {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { notices, outbox, exits, resting, prices } = this.parts;
    return together(
      outbox.updated.listen((order) => {
        const notice = noticeOf(order);
        if (notice) notices.emit(notice);
      }),
      exits.obstructed.listen(({ wallet, mint, tries, obstacle }) => {
        const title = `An exit cannot be sent: ${prices.peek(mint)?.mint.label?.symbol || shortAddress(mint)}`;
        notices.emit({
          userId: wallet.userId,
          id: `obstacle:${tries.nextId}`,
          kind: "warning",
          title,
          body: obstacle ?? "",
          mint,
        });
      }),
      resting.changed.listen(({ row: { user_id: userId, status, symbol, note, mint }, tries }) => {
        if (status !== "failed" && status !== "expired") return;
        const body = note ?? "Its market cap was not reached in time.";
        notices.emit({
          userId,
          id: `ended:${tries.subject}`,
          kind: "warning",
          title: `Resting order ${status}: ${symbol}`,
          body,
          mint,
        });
      }),
    );
  }
}
