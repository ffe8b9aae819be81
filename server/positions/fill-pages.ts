import { setImmediate as nextTurn } from "node:timers/promises";
import type { SelectQueryBuilder } from "kysely";
import type { Database } from "../store/database";
import type { FillsTable, Tables } from "../store/schema";

type Place = Pick<FillsTable, "mint" | "ordinal">;
type Page = SelectQueryBuilder<Tables, "fills", Place>;

const PAGE_ROWS = 500;

/** Reads a wallet's fills a page at a time, coin by coin, so that exits can run in between. */
export async function* fillPages<Row extends Place>(
  db: Database,
  walletId: string,
  read: (page: Page) => Promise<Row[]>,
  pageRows = PAGE_ROWS,
): AsyncGenerator<Row[]> {
  const first = db
    .selectFrom("fills")
    .select(["fills.mint", "fills.ordinal"])
    .where("fills.wallet_id", "=", walletId)
    .orderBy("fills.mint")
    .orderBy("fills.ordinal")
    .limit(pageRows);
  for (let page = first; ;) {
    const rows = await read(page);
    yield rows;
    await nextTurn();
    const last = rows[pageRows - 1];
    if (!last) return;
    page = first.where((is) => is(is.refTuple("fills.mint", "fills.ordinal"), ">", is.tuple(last.mint, last.ordinal)));
  }
}
