import { type Cancel, together } from "../../protocol/base/clock";
import type { Signal } from "../../protocol/base/signal";
import type { Notice } from "../../protocol/notifications/notice";
import { shortAddress } from "../../protocol/solana/address";
import type { Prices } from "../market/prices/prices";
import type { ExitEngine } from "./exits/exit-engine";
import type { RestingStore } from "./resting/resting-store";

interface Parts {
  notices: Signal<Notice>;
  exits: ExitEngine;
  resting: RestingStore;
  prices: Prices;
}

/** Tells users what automation could not do. The orders that it does place speak for themselves. */
export class Announcer {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { notices, exits, resting, prices } = this.parts;
    return together(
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
        const body = note ?? "Its time ran out before it traded.";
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
