import { obtain } from "../../../protocol/base/obtain";
import type { Address } from "../../../protocol/solana/address";
import { inChunks } from "../../base/queues";
import type { Database } from "../../store/database";
import { fillPages } from "../fill-pages";
import type { PositionStore } from "../position-store";
import { type ClosedTrip, type JournalRow, ORDER_COLUMNS, RECORD_COLUMNS, TripReader } from "./trip-reader";
import type { TripRecords } from "./trip-records";

export interface WalletTripsParts {
  db: Database;
  positionStore: PositionStore;
  records: Pick<TripRecords, "idle">;
}

const MINTS_PER_READ = 50;
/** Fewer than usual, since each is joined to four tables. */
const FILLS_PER_PAGE = 100;

/** Follows one wallet's fills, and finds the trips in those that it has not read yet. */
export class WalletTrips {
  /** By the fills that have been read. */
  realised = 0n;
  realisedInOpenPositions = 0n;
  /** New or changed trips. They stay here until they are taken, so a failed read loses none. */
  readonly found: ClosedTrip[] = [];
  /** The coins with fills that have not been read. */
  readonly behind: Set<Address>;
  private readonly readers = new Map<Address, TripReader>();

  constructor(
    private readonly walletId: string,
    private readonly parts: WalletTripsParts,
  ) {
    this.behind = new Set(parts.positionStore.of(walletId).map(({ mint }) => mint));
  }

  async catchUp(isWanted: () => boolean): Promise<void> {
    const { positionStore, records } = this.parts;
    const countOf = (mint: Address): number => positionStore.get(this.walletId, mint).fillCount;
    for (const mints of inChunks([...this.behind], MINTS_PER_READ)) {
      // A fill is read only after the record that it ends has been written.
      const counts = new Map(mints.map((mint) => [mint, countOf(mint)]));
      await records.idle();
      if (!isWanted()) return;
      for await (const rows of this.pagesOf(mints)) {
        for (const row of rows) if (row.ordinal < (counts.get(row.mint) ?? 0)) this.read(row);
        if (!isWanted()) return;
      }
      for (const [mint, count] of counts) if (countOf(mint) === count) this.behind.delete(mint);
    }
  }

  private readerOf(mint: Address): TripReader {
    return obtain(this.readers, mint, () => new TripReader(this.walletId, mint));
  }

  private read(row: JournalRow): void {
    const reader = this.readerOf(row.mint);
    if (row.ordinal < reader.book.fillCount) return reader.readAgain(row);
    this.realisedInOpenPositions -= reader.book.position?.realised ?? 0n;
    const trip = reader.read(row);
    this.realisedInOpenPositions += reader.book.position?.realised ?? 0n;
    this.realised += BigInt(row.realised_lamports);
    if (trip) this.found.push(trip);
  }

  private pagesOf(mints: Address[]): AsyncGenerator<JournalRow[]> {
    const firstWanted = Math.min(...mints.map((mint) => this.readerOf(mint).firstWanted));
    return fillPages<JournalRow>(
      this.parts.db,
      this.walletId,
      (page) =>
        page
          .where("fills.mint", "in", mints)
          .where("fills.ordinal", ">=", firstWanted)
          .leftJoin("orders", "orders.signature", "fills.signature")
          .leftJoin("traded_posts as posts", (join) =>
            join.onRef("posts.id", "=", "orders.post_id").onRef("posts.user_id", "=", "orders.user_id"),
          )
          .leftJoin("rules", (join) =>
            join.onRef("rules.id", "=", "orders.rule_id").onRef("rules.user_id", "=", "orders.user_id"),
          )
          .leftJoin("trip_records as records", (join) =>
            join
              .onRef("records.wallet_id", "=", "fills.wallet_id")
              .onRef("records.mint", "=", "fills.mint")
              .onRef("records.ordinal", "=", "fills.ordinal"),
          )
          .clearSelect()
          .selectAll("fills")
          .select([...ORDER_COLUMNS, ...RECORD_COLUMNS.map((name) => `records.${name}` as const), "posted_at", "line"])
          .execute(),
      FILLS_PER_PAGE,
    );
  }
}
