import type { Address } from "../../protocol/solana/address";
import { NO_TOKENS } from "../../protocol/solana/money";
import type { Database } from "../store/database";
import type { ValuedCoin } from "./position-view";

/** What the stored buys say of their coins: enough to list a position before the node has answered. */
export async function loadUnreadCoins(db: Database): Promise<Map<Address, ValuedCoin>> {
  const rows = await db
    .selectFrom("orders")
    .select(["mint", "symbol", "decimals"])
    .distinct()
    .where("action", "=", "buy")
    .where("status", "in", ["filled", "pending"])
    .execute();
  const coins = new Map<Address, ValuedCoin>();
  for (const { mint: address, symbol, decimals } of rows) {
    if (decimals === null) continue;
    // Orders do not store the supply. With none, no market cap is given.
    const mint = { address, decimals, supply: NO_TOKENS, label: symbol ? { symbol, name: symbol } : null };
    coins.set(address, { mint, launchpad: null, pool: null, status: "stale", pricedAt: null });
  }
  return coins;
}
