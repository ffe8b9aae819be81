import { Inbox } from "../../server/inbox/inbox";
import { OrderNews } from "../../server/inbox/order-news";
import type { InboxParts } from "../../server/inbox/parts";
import { attempt } from "../../server/log";
import type { Given, Wired } from "./surroundings";

export function wireInbox(given: Given<"outbox" | "orders">): Wired<InboxParts> {
  const { db, clock, log, notices } = given;
  const inbox = new Inbox(db, clock);
  const filing = { start: () => notices.listen((notice) => void attempt(log, "store a message", inbox.add(notice))) };
  return { parts: { inbox }, running: [filing, new OrderNews(given)] };
}
