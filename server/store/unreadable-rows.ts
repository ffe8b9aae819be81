import type { Cancel } from "../../protocol/base/clock";
import type { Signal } from "../../protocol/base/signal";
import type { Notice } from "../../protocol/notifications/notice";
import type { Log } from "../base/log";

/**
 * Tells a user of a stored row that cannot be read. Throwing would keep the server from starting, and with it every
 * other stop.
 */
export class UnreadableRows {
  /** Most are found while loading, before the inbox listens. Undefined once started. */
  private waiting: Notice[] | undefined = [];

  constructor(private readonly parts: { notices: Signal<Notice>; log: Log }) {}

  start(): Cancel {
    for (const notice of this.waiting ?? []) this.parts.notices.emit(notice);
    this.waiting = undefined;
    return () => undefined;
  }

  /** The log keeps the row's text, which may be overwritten. */
  report(stored: string | null, warning: Pick<Notice, "userId" | "walletId" | "id" | "title" | "body" | "mint">): void {
    const notice: Notice = { ...warning, id: `unreadable:${warning.id}`, kind: "warning" };
    this.parts.log.warn({ id: warning.id, stored }, "could not read a stored row");
    if (this.waiting) this.waiting.push(notice);
    else this.parts.notices.emit(notice);
  }
}
