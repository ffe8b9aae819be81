import type { Launchpad, VenueId } from "../../protocol/market/coin";
import type { Order, OrderStatus } from "../../protocol/trading/order";
import type { TradedPost } from "../../protocol/trading/trade-context";
import type { AccessTables } from "./tables/access";
import type { AutomationTables } from "./tables/automation";
import type { FollowerTables } from "./tables/followers";
import type { FundsTables } from "./tables/funds";
import type { InboxTables } from "./tables/inbox";
import type { LaunchTables } from "./tables/launches";
import type { SourceTables } from "./tables/sources";

// Amounts are text, since an integer column rounds above 2^53. Times are ISO 8601 text. There are no booleans.

interface InstallationTable {
  name: string;
  value: string;
}

export interface UsersTable {
  id: string;
  /** Who vouched for the user, and as whom: "practice", "owner" or "telegram:<id>". */
  identity: string;
  username: string;
  photo_url: string | null;
  settings: string;
  primary_wallet_id: string | null;
  created_at: string;
}

interface SessionsTable {
  id: string;
  user_id: string;
  refresh_hash: string;
  previous_hash: string | null;
  rotated_at: string;
  signed_in_at: string;
}

export interface WalletsTable {
  id: string;
  user_id: string;
  name: string;
  address: string;
  sealed_key: string;
  /** What a paper wallet started with. Null for a real wallet. */
  paper_lamports: string | null;
  created_at: string;
  deleted_at: string | null;
}

export interface OrdersTable {
  user_id: string;
  trade_id: string;
  action: "buy" | "sell" | "close" | "transfer";
  /** What was asked for, to tell a repeat from a reused id. */
  fingerprint: string;
  status: OrderStatus;
  wallet_id: string | null;
  mint: string;
  symbol: string | null;
  decimals: number | null;
  venue: VenueId | null;
  amount_in: string | null;
  expected_out: string | null;
  min_out: string | null;
  tip_lamports: string;
  platform_fee_lamports: string;
  cashback_lamports: string;
  reserved_lamports: string;
  /**
   * "sender" goes to the fast sender and the nodes. "bundle" and "jito" go to Jito alone. "jitoFirst" goes there once if
   * it need not wait, and otherwise to the nodes. "paper" goes nowhere.
   */
  route: "rpc" | "sender" | "bundle" | "jito" | "jitoFirst" | "paper";
  origin: Order["origin"];
  key_id: string | null;
  reason: string | null;
  /** The position or resting order that an automated order serves. */
  subject: string | null;
  /** JSON: the levels that a sale fires, or that a buy sets. */
  plan: string | null;
  signature: string | null;
  /** The signed bytes in base64: the only ones ever sent for this order. */
  wire: string | null;
  last_valid_height: number | null;
  error: string | null;
  code: string | null;
  pressed_at: string | null;
  received_at: string;
  created_at: string;
  settled_at: string | null;
  post_id: string | null;
  rule_id: string | null;
  post_author: string | null;
  preset: number | null;
  namesake: string | null;
  /** Set when it fills. */
  market_cap_usd: string | null;
}

export interface TradedPostsTable {
  id: string;
  user_id: string;
  network: TradedPost["network"];
  author_id: string | null;
  author_handle: string;
  author_name: string;
  text: string | null;
  url: string;
  posted_at: string;
  deleted_at: string | null;
}

export interface FillsTable {
  wallet_id: string;
  mint: string;
  /** Counts the fills of one wallet and mint. */
  ordinal: number;
  kind: "buy" | "sell" | "received" | "removed" | "fee" | "costLost" | "costSet";
  signature: string | null;
  slot: number;
  tokens: string;
  swap_lamports: string;
  venue_fee_lamports: string;
  network_fee_lamports: string;
  other_cost_lamports: string;
  rent_lamports: string;
  /** What replaying the fill realises, kept for reports. */
  realised_lamports: string;
  created_at: string;
}

/** What a position's fills cannot tell. Its key is that of the position's first fill. */
export interface TripRecordsTable {
  wallet_id: string;
  mint: string;
  ordinal: number;
  launchpad: Launchpad | null;
  /** Market caps. */
  peak_usd: string | null;
  trough_usd: string | null;
  note: string | null;
  /** JSON: the market cap over time. */
  paths: string | null;
}

export interface Tables
  extends AccessTables, FundsTables, InboxTables, AutomationTables, SourceTables, FollowerTables, LaunchTables {
  documents: { user_id: string; name: string; text: string };
  followed_wallets: { user_id: string; address: string; name: string; alerts: number; created_at: string };
  installation: InstallationTable;
  /** The credits spent on the Solana node in each hour, and for how long the server ran in it. */
  node_usage: { hour: string; credits: number; seconds: number };
  users: UsersTable;
  sessions: SessionsTable;
  wallets: WalletsTable;
  orders: OrdersTable;
  fills: FillsTable;
  trip_records: TripRecordsTable;
  traded_posts: TradedPostsTable;
}
