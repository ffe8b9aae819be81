export interface ApiKeysTable {
  id: string;
  user_id: string;
  name: string;
  key_hash: string;
  ending: string;
  per_order_lamports: string;
  per_day_lamports: string;
  slippage_bps: number;
  tip_lamports: string;
  created_at: string;
  last_used_at: string | null;
}

export interface AccessTables {
  api_keys: ApiKeysTable;
  /** Owner links and Telegram sign-ins that have been used. */
  spent_proofs: { id: string; expires_at: string };
}
