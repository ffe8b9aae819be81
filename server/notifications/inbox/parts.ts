import type { Inbox } from "./inbox";

export interface InboxParts {
  inbox: Inbox;
}
