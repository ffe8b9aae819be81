import { type Cancel, together } from "../../protocol/clock";
import type { Notice } from "../../protocol/notice";
import { Inbox } from "../../server/inbox/inbox";
import { noticeOfOrder } from "../../server/inbox/order-notice";
import type { InboxParts } from "../../server/inbox/parts";
import { attempt } from "../../server/log";
import { isSwap, toOrder } from "../../server/trading/order-store";
import type { Given, Wired } from "./surroundings";

export function wireInbox({ db, clock, log, notices, outbox }: Given<"outbox">): Wired<InboxParts> {
  const inbox = new Inbox(db, clock);
  function file(notice: Notice | undefined): void {
    if (notice) void attempt(log, "store a message", inbox.add(notice));
  }
  const start = (): Cancel =>
    together(
      notices.listen(file),
      outbox.updated.listen((order) => isSwap(order) && file(noticeOfOrder(order.user_id, toOrder(order)))),
    );
  return { parts: { inbox }, running: [{ start }] };
}
