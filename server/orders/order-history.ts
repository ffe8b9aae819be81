import { coinMatcher, type HistoryPage, type HistoryQuery } from "../../protocol/trading/history";
import { type OrderStore, toOrder } from "../execution/order-store";
import type { Database } from "../store/database";

/** A page's `next` is its last order's time, which has a fixed length, and then its id. */
const TIME_LENGTH = new Date(0).toISOString().length;

/** Matched here and not in SQL, where SQLite folds the case of ASCII letters only. */
async function mintsMatching(db: Database, userId: string, coin: string): Promise<string[]> {
  const traded = db.selectFrom("orders").select(["mint", "symbol"]).distinct().where("user_id", "=", userId);
  return (await traded.execute()).filter(coinMatcher(coin)).map(({ mint }) => mint);
}

/** One page of a user's buys and sales, newest first. Orders placed meanwhile do not shift the later pages. */
export async function orderHistory(
  { db, orders }: { db: Database; orders: OrderStore },
  userId: string,
  { status, side, origin, walletId, coin, from, until, after, limit }: HistoryQuery,
): Promise<HistoryPage> {
  let query = db
    .selectFrom("orders")
    .selectAll()
    .where("user_id", "=", userId)
    .where("action", "in", side ? [side] : ["buy", "sell"]);
  if (status) query = query.where("status", "=", status);
  if (origin) query = query.where("origin", "=", origin);
  if (walletId) query = query.where("wallet_id", "=", walletId);
  if (from) query = query.where("created_at", ">=", from);
  if (until) query = query.where("created_at", "<", until);
  if (coin) {
    const mints = await mintsMatching(db, userId, coin);
    if (mints.length === 0) return { orders: [], next: null };
    query = query.where("mint", "in", mints);
  }
  if (after) {
    const at = after.slice(0, TIME_LENGTH);
    const tradeId = after.slice(TIME_LENGTH);
    query = query
      .where("created_at", "<=", at)
      .where((is) => is.or([is("created_at", "<", at), is("trade_id", "<", tradeId)]));
  }

  const rows = await query
    .orderBy("created_at", "desc")
    .orderBy("trade_id", "desc")
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    orders: (await orders.withFills(rows.slice(0, limit))).map(toOrder),
    next: last ? `${last.created_at}${last.trade_id}` : null,
  };
}
