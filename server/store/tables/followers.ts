import type { CrawlState, CrawlStep, SmartState } from "../../../protocol/posts/followers";

export interface SmartAccountsTable {
  /** The handle in lower case. */
  key: string;
  handle: string;
  state: SmartState;
  /** Why its list could not be had, when that was last tried. */
  reason: string | null;
  /** A `SmartFollower` as JSON. */
  profile: string | null;
  /** Counts the times that its list has been read. The previous read's pages stay in use until this one is complete. */
  reading: number;
  entries_read: number;
  next_token: string | null;
  read_at: string | null;
}

export interface FollowingPagesTable {
  account: string;
  reading: number;
  /** How many entries came before this page. */
  start: number;
  /** X user ids, parted by spaces. A row for each would make a large index slow to load. */
  ids: string;
}

export interface CrawlsTable {
  number: number;
  step: CrawlStep;
  state: CrawlState;
  reason: string | null;
  wait_until: string | null;
  started_at: string;
  entries_quoted: number;
  entries_read: number;
  limit_cents: number;
  spent_cents: number;
  /** The most that an unanswered request may cost, and that request's id, which starts with its UTC day. */
  held_cents: number;
  held_for: string | null;
}

export interface FollowerTables {
  smart_accounts: SmartAccountsTable;
  following_pages: FollowingPagesTable;
  crawls: CrawlsTable;
}
