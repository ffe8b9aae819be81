import { chooseColumns, type Reach } from "./columns";
import type { Sheet } from "./file";
import { findAccounts } from "./findings";
import { type Table, tableOf } from "./table";

export interface Page {
  name: string;
  table: Table;
  reach: Reach;
}

/** A sheet whose accounts are marked or under a heading counts for more than a cover sheet with a stray word. */
function scoreOf({ table, reach }: Page): number {
  const accounts = findAccounts(table, reach).filter(({ account }) => account).length;
  const isSure = table.columns.some(({ heading, marked }) => (heading?.rank ?? 0) >= 2 || marked > 0.5);
  return isSure && accounts > 0 ? Number.MAX_SAFE_INTEGER : accounts;
}

/** The sheets that hold anything, with the first that plainly holds accounts in front. */
export function pagesOf(sheets: Sheet[]): Page[] {
  const pages = sheets.flatMap(({ name, rows }) => {
    const table = tableOf(rows);
    return table.body.length > 0 ? { name, table, reach: chooseColumns(table) } : [];
  });
  if (pages.length < 2) return pages;
  const promise = new Map(pages.map((page) => [page, scoreOf(page)]));
  return pages.sort((a, b) => (promise.get(b) ?? 0) - (promise.get(a) ?? 0));
}
