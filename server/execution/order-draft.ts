import type { OrdersTable } from "../store/schema";
import type { StatusAfter } from "./order-status";

export type OrderDraft = Pick<OrdersTable, "user_id" | "trade_id" | "action" | "fingerprint" | "mint"> &
  Partial<OrdersTable>;

// prettier-ignore
export const BLANK_ORDER: Readonly<OrdersTable> = {
  user_id: "", trade_id: "", action: "buy", fingerprint: "", mint: "", status: "refused", received_at: "", created_at: "",
  wallet_id: null, symbol: null, decimals: null, venue: null, amount_in: null, expected_out: null, min_out: null,
  tip_lamports: "0", platform_fee_lamports: "0", cashback_lamports: "0", reserved_lamports: "0", route: "rpc",
  origin: "manual", key_id: null, reason: null, subject: null, plan: null, signature: null, wire: null,
  last_valid_height: null, error: null, code: null, pressed_at: null, settled_at: null,
  post_id: null, rule_id: null, post_author: null, preset: null, namesake: null, market_cap_usd: null,
};

export function completed(draft: OrderDraft, status: StatusAfter<"received">, now: string): OrdersTable {
  // Starting from a copy of the blank order keeps the keys of every order in the same sequence.
  return Object.assign({ ...BLANK_ORDER }, { received_at: now }, draft, { status, created_at: now });
}
