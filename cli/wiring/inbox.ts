import { attempt } from "../../server/base/log";
import { Inbox } from "../../server/notifications/inbox/inbox";
import { OrderNotifier } from "../../server/notifications/inbox/order-notifier";
import type { InboxParts } from "../../server/notifications/inbox/parts";
import type { Given, Wired } from "./infrastructure";

export function wireInbox(given: Given<"outbox" | "orders" | "wallets">): Wired<InboxParts> {
  const { db, outbox, orders, wallets, notices, clock, log } = given;
  const inbox = new Inbox(db, wallets, clock);
  const filing = { start: () => notices.listen((notice) => void attempt(log, "store a message", inbox.add(notice))) };
  return {
    parts: { inbox },
    running: [filing, new OrderNotifier({ db, outbox, orders, wallets, notices, clock, log })],
  };
}
