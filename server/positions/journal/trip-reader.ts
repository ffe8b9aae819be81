import { z } from "zod";
import { endingOfLevel } from "../../../protocol/trading/journal-terms";
import type { Trip } from "../../../protocol/trading/journal";
import { readStored } from "../../store/read-stored";
import type { FillsTable, OrdersTable, TripRecordsTable } from "../../store/schema";
import { applyFill, type Book, emptyBook } from "../ledger";
import { fillFromRow } from "../position-store";
import type { Outcome } from "./result-series";
import { averageMarketCap } from "./average-market-cap";

type OrNull<Row> = { [Column in keyof Row]: Row[Column] | null };

export const ORDER_COLUMNS = [
  "symbol",
  "namesake",
  "venue",
  "origin",
  "plan",
  "post_id",
  "post_author",
  "preset",
  "rule_id",
  "market_cap_usd",
] as const;
export const RECORD_COLUMNS = ["launchpad", "peak_usd", "trough_usd", "note"] as const;

/** A fill with its order and that order's post. The first fill of a position also has its record. */
export type JournalRow = FillsTable &
  OrNull<Pick<OrdersTable, (typeof ORDER_COLUMNS)[number]>> &
  Pick<TripRecordsTable, (typeof RECORD_COLUMNS)[number]> & { posted_at: string | null; line: string | null };

export interface ClosedTrip extends Outcome {
  facts: Omit<Trip, "id" | "paper" | "investedLamports" | "feesLamports" | "realisedLamports">;
  /** The ordinal of the fill that ended it. */
  lastOrdinal: number;
}

const exitPlanSchema = z.array(z.object({ id: z.string() }));
const numberIn = (text: string | null): number | null => (text === null ? null : Number(text));
const feesOf = (row: JournalRow): bigint =>
  BigInt(row.venue_fee_lamports) + BigInt(row.network_fee_lamports) + BigInt(row.other_cost_lamports);

function endingOf({ kind, origin, plan }: JournalRow): string {
  if (kind !== "sell" || !origin) return "moved";
  const [level] = (origin === "exit" && plan && readStored(exitPlanSchema, plan)) || [];
  return level ? endingOfLevel(level.id) : origin;
}

const marketCapOf = (rows: JournalRow[]): number | null =>
  averageMarketCap(rows.map(({ tokens, market_cap_usd }) => ({ tokens, marketCapUsd: numberIn(market_cap_usd) })));

/** Undefined for a position that was only ever received: it was no trade of the user's. */
function tripOf(id: string, rows: JournalRow[], last: JournalRow, invested: bigint): ClosedTrip | undefined {
  const [record = last] = rows;
  const buys = rows.filter(({ kind }) => kind === "buy");
  const sales = rows.filter(({ kind }) => kind === "sell");
  const [first] = buys;
  if (!first) return undefined;
  const onPost = buys.find(({ post_id }) => post_id !== null);
  const trip = {
    id,
    closedMs: Date.parse(last.created_at),
    lastOrdinal: last.ordinal,
    invested,
    realised: 0n,
    fees: 0n,
  };
  for (const row of rows) {
    trip.realised += BigInt(row.realised_lamports);
    trip.fees += feesOf(row);
  }
  const facts = {
    walletId: first.wallet_id,
    mint: first.mint,
    symbol: first.symbol ?? last.symbol,
    namesake: last.namesake ?? first.namesake,
    // A trip from before records were kept has only its venue, and other venues serve several launchpads.
    launchpad: record.launchpad ?? (first.venue?.startsWith("pump") ? ("pump" as const) : null),
    postId: onPost?.post_id ?? null,
    postAuthor: onPost?.post_author ?? null,
    preset: buys.find(({ preset }) => preset !== null)?.preset ?? null,
    ruleId: first.rule_id,
    ruleLine: first.line,
    openedAt: first.created_at,
    closedAt: last.created_at,
    // After a restore, the buys may be of other tokens than those that were sold.
    entryMarketCapUsd: rows.some(({ kind }) => kind === "costLost") ? null : marketCapOf(buys),
    exitMarketCapUsd: marketCapOf(sales),
    peakMarketCapUsd: numberIn(record.peak_usd),
    troughMarketCapUsd: numberIn(record.trough_usd),
    postDelayMs: onPost?.posted_at ? Date.parse(onPost.created_at) - Date.parse(onPost.posted_at) : null,
    ending: endingOf(last),
    note: record.note ?? "",
  };
  return { ...trip, facts };
}

/** Reads one wallet's fills in one coin, in order, and finds its trips by the ledger's own rules. */
export class TripReader {
  book: Book;
  private open: JournalRow[] = [];
  /** The trip that has just ended, until the fill that may recover its rent. */
  private justClosed: ClosedTrip | undefined;

  constructor(walletId: string, mint: string) {
    this.book = emptyBook(walletId, mint);
  }

  /** An open position's first fill is read again, since its record is complete only when the position ends. */
  get firstWanted(): number {
    return this.open[0]?.ordinal ?? this.book.fillCount;
  }

  readAgain(row: JournalRow): void {
    if (row.ordinal === this.open[0]?.ordinal) this.open[0] = row;
  }

  /** The trip that the fill ends, or a changed copy of the one whose rent it recovers. */
  read(row: JournalRow): ClosedTrip | undefined {
    const before = this.book.position;
    this.book = applyFill(this.book, fillFromRow(row));
    if (this.book.position) {
      this.open.push(row);
      return (this.justClosed = undefined);
    }
    if (before) {
      // The position's own figure, which leaves out tokens that left at their cost, and has the cost set after a restore.
      const invested = row.kind === "removed" ? before.invested - before.cost : before.invested;
      return (this.justClosed = tripOf(before.id, [...this.open.splice(0), row], row, invested));
    }

    const closed = this.justClosed;
    if (!closed || BigInt(row.rent_lamports) >= 0n) return undefined;
    this.justClosed = undefined;
    return { ...closed, realised: closed.realised + BigInt(row.realised_lamports), fees: closed.fees + feesOf(row) };
  }
}
