import { setImmediate as nextTurn } from "node:timers/promises";
import type { StatementEntry } from "../../protocol/wallets/statement";
import type { Database } from "../store/database";
import type { FillsTable, OrdersTable } from "../store/schema";

type Row = Omit<FillsTable, "signature"> &
  Pick<OrdersTable, "action" | "status" | "trade_id" | "amount_in" | "symbol" | "error"> & { signature: string };

/** A long history is read a page at a time, so that exits can run in between. */
const PAGE_ROWS = 500;

/** How the trade id of a plan's payment begins. */
export const PLAN_PAYMENT_PREFIX = "invoice:";

function kindOf({ status, action, trade_id }: Row): StatementEntry["kind"] {
  if (status === "failed") return "failed";
  if (action === "transfer") return trade_id.startsWith(PLAN_PAYMENT_PREFIX) ? "planPayment" : "withdrawal";
  return action === "close" ? "rentRecovery" : action;
}

function toEntry(row: Row, symbol: string | null): StatementEntry {
  const kind = kindOf(row);
  const isTransfer = row.action === "transfer";
  // A transfer's fill holds only its fee.
  const amount = BigInt(isTransfer && kind !== "failed" ? (row.amount_in ?? 0) : row.swap_lamports);
  const otherCost = BigInt(row.other_cost_lamports);
  const extras = BigInt(row.network_fee_lamports) + otherCost + BigInt(row.rent_lamports);
  return {
    signature: row.signature,
    kind,
    changeLamports: ((kind === "sell" ? amount : -amount) - extras).toString(),
    networkFeeLamports: row.network_fee_lamports,
    cashbackLamports: (kind === "rentRecovery" ? -otherCost : 0n).toString(),
    // A filled order has an error only to say where its figures came from. A close that was read always returns rent.
    estimated: kind === "rentRecovery" ? row.rent_lamports === "0" : kind !== "failed" && row.error !== null,
    mint: isTransfer ? null : row.mint,
    symbol,
    slot: row.slot,
    settledAt: row.created_at,
  };
}

function pageAfter(db: Database, walletId: string, last: Row | undefined): Promise<Row[]> {
  return db
    .selectFrom("fills")
    .innerJoin("orders", "orders.signature", "fills.signature")
    .selectAll("fills")
    .select(["action", "status", "trade_id", "amount_in", "symbol", "error"])
    .where("fills.wallet_id", "=", walletId)
    .where((is) => is(is.refTuple("fills.mint", "fills.ordinal"), ">", is.tuple(last?.mint ?? "", last?.ordinal ?? 0)))
    .orderBy("fills.mint")
    .orderBy("fills.ordinal")
    .limit(PAGE_ROWS)
    .$narrowType<{ signature: string }>()
    .execute();
}

/** Oldest first. Every transaction that reached the chain has one fill, so nothing else needs to be stored. */
export async function statementOf(db: Database, walletId: string): Promise<StatementEntry[]> {
  const entries: StatementEntry[] = [];
  // A rent recovery has no symbol of its own, and comes after its coin's sale.
  const symbols = new Map<string, string>();
  let page: Row[] = [];
  do {
    if (page.length > 0) await nextTurn();
    page = await pageAfter(db, walletId, page.at(-1));
    for (const row of page) {
      if (row.symbol !== null) symbols.set(row.mint, row.symbol);
      entries.push(toEntry(row, row.action === "transfer" ? null : (symbols.get(row.mint) ?? null)));
    }
  } while (page.length === PAGE_ROWS);
  return entries.sort((a, b) => a.slot - b.slot);
}
