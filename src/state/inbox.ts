import type { InboxEntry } from "../../protocol/notifications/inbox";
import { CursorList } from "../ui/lists/cursor-list";
import { value } from "../ui/value";

export const unreadCount$ = value(0);
/** The newest alert on a coin. It is kept here, since a key that waited for the inbox would leave the cursor behind. */
export const latestAlert$ = value<InboxEntry | null>(null);
export const inbox = new CursorList<InboxEntry>((entry) => entry.id);
