import type { Address } from "../../../protocol/solana/address";
import { type RawTokens, rawTokens, smaller } from "../../../protocol/solana/money";
import { applyFill, emptyBook } from "../../positions/ledger";
import { fillFromRow } from "../../positions/position-store";
import type { Database } from "../../store/database";

export interface RuleHolding {
  tokens: RawTokens;
  /** How many of the wallet's fills in the coin it follows from. */
  fillCount: number;
}

/**
 * What a rule bought and still holds. A position may hold other buys too, so a sale by hand or by an exit takes from
 * each in proportion, and a rule's sale only from its own.
 */
export async function readRuleHolding(
  db: Database,
  { walletId, mint, ruleId }: { walletId: string; mint: Address; ruleId: string },
): Promise<RuleHolding> {
  const rows = await db
    .selectFrom("fills")
    .leftJoin("orders", "orders.signature", "fills.signature")
    .selectAll("fills")
    .select("orders.rule_id")
    .where("fills.wallet_id", "=", walletId)
    .where("fills.mint", "=", mint)
    .orderBy("fills.ordinal")
    .execute();
  let book = emptyBook(walletId, mint);
  let tokens = 0n;
  for (const row of rows) {
    const before = book.position?.bought ?? 0n;
    book = applyFill(book, fillFromRow(row));
    const after = book.position?.bought ?? 0n;
    if (row.rule_id === ruleId) tokens += after - before;
    else if (row.rule_id === null && after < before) tokens = (tokens * after) / before;
    tokens = tokens < 0n ? 0n : smaller(tokens, after);
  }
  return { tokens: rawTokens(tokens), fillCount: rows.length };
}
