import type { Notice } from "../../../protocol/notifications/notice";

export interface MessagesTable {
  user_id: string;
  id: string;
  /** Counts up for each user, since several messages can share a millisecond. */
  ordinal: number;
  kind: Notice["kind"];
  title: string;
  body: string;
  mint: string | null;
  created_at: string;
  read_at: string | null;
}

export interface InboxTables {
  messages: MessagesTable;
}
