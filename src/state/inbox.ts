import type { InboxEntry } from "../../protocol/notifications/inbox";
import { CursorList } from "../ui/lists/cursor-list";
import { value } from "../ui/value";

export const unreadCount$ = value(0);
export const inbox = new CursorList<InboxEntry>((entry) => entry.id);
