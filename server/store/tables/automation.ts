import type { RestingOrder } from "../../../protocol/trading/automation";
import type { Rule } from "../../../protocol/trading/rule";

export interface RestingOrdersTable {
  user_id: string;
  id: string;
  wallet_id: string;
  mint: string;
  symbol: string;
  /** JSON: the request as it was accepted. */
  request: string;
  direction: RestingOrder["direction"];
  /** A sale belongs to the position that was open when it was placed. */
  position_id: string | null;
  status: Exclude<RestingOrder["status"], "sending">;
  note: string | null;
  created_at: string;
  expires_at: string;
}

export interface RulesTable {
  user_id: string;
  id: string;
  line: string;
  wallet_id: string;
  /** The API key that made it, and whose caps bind it. */
  key_id: string | null;
  /** JSON: what the line's words meant when it was armed. */
  bindings: string;
  status: Rule["status"];
  note: string | null;
  created_at: string;
}

export interface RuleSkipsTable {
  user_id: string;
  rule_id: string;
  /** Counts the rule's skips, from 1. */
  ordinal: number;
  mint: string | null;
  symbol: string | null;
  post_id: string | null;
  reason: string;
  created_at: string;
}

export interface AutomationTables {
  rules: RulesTable;
  rule_skips: RuleSkipsTable;
  /** `memory` is `MirrorMemory` as JSON. What has been sold is not here: it is read from the orders. */
  mirrors: { user_id: string; rule_id: string; mint: string; memory: string };
  /** `levels` is JSON. */
  strategies: { id: string; user_id: string; name: string; levels: string; created_at: string };
  wallet_strategies: { wallet_id: string; strategy_id: string };
  /** Each position's exits. `memory` is `SavedExits` as JSON. Which levels have fired is not here: it is read from the orders. */
  guards: { position_id: string; memory: string };
  resting_orders: RestingOrdersTable;
  /** `terms` and `progress` are JSON. */
  coin_alerts: { user_id: string; id: string; mint: string; terms: string; progress: string };
  halts: { user_id: string; halted_at: string };
}
