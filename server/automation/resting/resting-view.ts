import type { RestingOrder } from "../../../protocol/trading/automation";
import { isInFlight } from "../attempts";
import { isReached, type RestingState } from "./decide-resting";

/** A resting order as clients see it. */
export function toRestingOrder(state: RestingState, currentMarketCapUsd: number | null): RestingOrder {
  const { request, row } = state;
  const isWaiting = row.status === "waiting";
  return {
    id: row.id,
    walletId: row.wallet_id,
    mint: row.mint,
    symbol: row.symbol,
    side: request.side,
    amountLamports: request.side === "buy" ? request.amountLamports : null,
    percent: request.side === "sell" ? request.amount : null,
    marketCapUsd: request.marketCapUsd,
    direction: row.direction,
    currentMarketCapUsd: isWaiting && currentMarketCapUsd !== null ? Math.round(currentMarketCapUsd) : null,
    status: isInFlight(state.attempts) ? "sending" : row.status,
    note: isWaiting && isReached(state, currentMarketCapUsd) ? state.obstacle : row.note,
    createdAt: row.created_at,
    expiresAt: row.expires_at,
  };
}
