import { routeOf } from "../execution/landing";
import type { Mint } from "../chain/tokens";
import type { OrderDraft } from "../execution/order-draft";
import type { SwapTerms } from "../execution/swap";
import { isoTime } from "../store/database";
import type { SwapIntent } from "./intent";
import { cutShort } from "./partial-sale";
import { type Ready, upFront } from "./swap-terms";

/** What is stored of any order, even one that is refused before it is quoted. */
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
    rule_id: intent.ruleId ?? null,
    key_id: intent.caps?.keyId ?? null,
    reason,
    subject,
    plan: plan ? JSON.stringify(plan) : null,
    pressed_at: intent.pressedAt === undefined ? null : isoTime(intent.pressedAt),
    received_at: isoTime(receivedAt),
    post_id: intent.postId || null,
    post_author: intent.postAuthor ?? null,
    preset: intent.preset ?? null,
    namesake: intent.namesake ?? null,
  };
}

export function quotedDraftOf(intent: SwapIntent, receivedAt: number, ready: Ready, terms: SwapTerms): OrderDraft {
  return Object.assign(draftOf(cutShort(intent, terms.unsold), receivedAt, ready.coin.mint), {
    amount_in: terms.amountIn.toString(),
    expected_out: terms.expectedOut.toString(),
    min_out: terms.minOut.toString(),
    tip_lamports: terms.tip.toString(),
    platform_fee_lamports: terms.platformFee.toString(),
    cashback_lamports: terms.cashback.toString(),
    venue: ready.coin.pool.venue,
    route: routeOf(intent.landing, intent.side, terms.tip),
    reserved_lamports: upFront(terms, ready.swap).toString(),
  });
}
