import type { InboxEntry } from "../../protocol/inbox";
import { CursorList } from "./cursor-list";
import { value } from "./value";

export const unreadCount$ = value(0);
export const inbox = new CursorList<InboxEntry>((entry) => entry.id);
