import type { StatementEntry } from "../../protocol/wallets/statement";
import type { Database } from "../store/database";
import type { FillsTable, OrdersTable } from "../store/schema";
import { fillPages } from "./fill-pages";

type Row = Omit<FillsTable, "signature"> &
  Pick<OrdersTable, "action" | "status" | "trade_id" | "amount_in" | "symbol" | "error"> & { signature: string };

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

/** A wallet that is deleted and then restored, or imported again, gets a new id. */
async function idsOf(db: Database, walletId: string): Promise<string[]> {
  const rows = await db
    .selectFrom("wallets")
    .innerJoin("wallets as same", (join) =>
      join.onRef("same.user_id", "=", "wallets.user_id").onRef("same.address", "=", "wallets.address"),
    )
    .select("same.id")
    .where("wallets.id", "=", walletId)
    .orderBy("same.created_at")
    .execute();
  return rows.map(({ id }) => id);
}

/** Oldest first. Every transaction that reached the chain has one fill, so nothing else needs to be stored. */
export async function statementOf(db: Database, walletId: string): Promise<StatementEntry[]> {
  const entries: StatementEntry[] = [];
  // A rent recovery has no symbol of its own, and comes after its coin's sale.
  const symbols = new Map<string, string>();
  for (const id of await idsOf(db, walletId)) {
    const pages = fillPages<Row>(db, id, (page) =>
      page
        .innerJoin("orders", "orders.signature", "fills.signature")
        .clearSelect()
        .selectAll("fills")
        .select(["action", "status", "trade_id", "amount_in", "symbol", "error"])
        .$narrowType<{ signature: string }>()
        .execute(),
    );
    for await (const rows of pages) {
      for (const row of rows) {
        if (row.symbol !== null) symbols.set(row.mint, row.symbol);
        entries.push(toEntry(row, row.action === "transfer" ? null : (symbols.get(row.mint) ?? null)));
      }
    }
  }
  return entries.sort((a, b) => a.slot - b.slot || a.settledAt.localeCompare(b.settledAt));
}
