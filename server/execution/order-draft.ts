import type { Mint } from "../chain/tokens";
import type { SwapIntent } from "../orders/intent";
import type { SwapTerms } from "../orders/swap-terms";
import { isoTime } from "../store/database";
import type { OrdersTable } from "../store/schema";

export type OrderDraft = Pick<OrdersTable, "user_id" | "trade_id" | "action" | "fingerprint" | "mint"> &
  Partial<OrdersTable>;

// prettier-ignore
export const BLANK_ORDER: Readonly<OrdersTable> = {
  user_id: "", trade_id: "", action: "buy", fingerprint: "", mint: "", status: "refused", received_at: "", created_at: "",
  wallet_id: null, symbol: null, decimals: null, venue: null, amount_in: null, expected_out: null, min_out: null,
  tip_lamports: "0", platform_fee_lamports: "0", cashback_lamports: "0", reserved_lamports: "0", route: "rpc",
  origin: "manual", key_id: null, reason: null, subject: null, plan: null, signature: null, wire: null,
  last_valid_height: null, error: null, code: null, pressed_at: null, settled_at: null,
};

export function completed(draft: OrderDraft, status: OrdersTable["status"], now: string): OrdersTable {
  // Filling in a copy gives every order its columns in the same sequence.
  return Object.assign({ ...BLANK_ORDER }, { received_at: now }, draft, { status, created_at: now });
}

export function draftOf(intent: SwapIntent, receivedAt: number, mint: Mint | undefined): OrderDraft {
  const { reason = null, subject = null, plan } = intent.automation ?? {};
  return {
    user_id: intent.userId,
    trade_id: intent.tradeId,
    action: intent.side,
    fingerprint: intent.fingerprint,
    mint: intent.mint,
    symbol: mint?.label?.symbol ?? null,
    decimals: mint?.decimals ?? null,
    amount_in: intent.side === "buy" ? intent.amount.toString() : null,
    origin: intent.origin,
    key_id: intent.caps?.keyId ?? null,
    reason,
    subject,
    plan: plan ? JSON.stringify(plan) : null,
    pressed_at: intent.pressedAt === undefined ? null : isoTime(intent.pressedAt),
    received_at: isoTime(receivedAt),
  };
}

export function detailsOf(terms: SwapTerms): Partial<OrdersTable> {
  return {
    amount_in: terms.amountIn.toString(),
    expected_out: terms.expectedOut.toString(),
    min_out: terms.minOut.toString(),
    tip_lamports: terms.tip.toString(),
    platform_fee_lamports: terms.platformFee.toString(),
    cashback_lamports: terms.cashback.toString(),
  };
}
