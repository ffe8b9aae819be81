import type { Network } from "../../../protocol/posts/sources";

export interface WatchedAccountsTable {
  /** The network and the handle in lower case. */
  key: string;
  network: Network;
  handle: string;
  added_by: "operator" | "launcher";
  added_at: string;
  /** Where a source has no room for all, the earliest keep their places. */
  ordinal: number;
  /** Null until the account has been found. */
  account_id: string | null;
  name: string | null;
  followers: number | null;
}

export interface SourceTables {
  watched_accounts: WatchedAccountsTable;
  source_notes: { name: "spending" | "first-accounts"; value: string };
}
