import type { StatementEntry } from "../../../../protocol/wallets/statement";
import { csvOf, decimalCell, textCell } from "../../shared/csv";

const COLUMNS: Record<string, (entry: StatementEntry) => string | null> = {
  settled_at: (entry) => entry.settledAt,
  kind: (entry) => entry.kind,
  symbol: (entry) => textCell(entry.symbol),
  mint: (entry) => entry.mint,
  change_sol: (entry) => decimalCell(entry.changeLamports),
  change_lamports: (entry) => entry.changeLamports,
  network_fee_sol: (entry) => decimalCell(entry.networkFeeLamports),
  cashback_sol: (entry) => decimalCell(entry.cashbackLamports),
  estimated: (entry) => String(entry.estimated),
  slot: (entry) => String(entry.slot),
  signature: (entry) => entry.signature,
};

export const statementCsv = (entries: readonly StatementEntry[]): string => csvOf(COLUMNS, entries);
