import type { Clock } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { lamports, rawTokens } from "../../protocol/solana/money";
import { DAY_MS } from "../base/durations";
import { type Database, isoTime } from "../store/database";
import { GroupCommit } from "../store/group-commit";
import type { FillsTable } from "../store/schema";
import { applyFill, type Book, emptyBook, type Fill } from "./ledger";
import { CONTEXT_COLUMNS, contextOf, type TradeContext } from "./trade-context";

export type BookedFill = Fill & { realised: bigint };

export function fillFromRow(row: FillsTable): BookedFill {
  return {
    realised: BigInt(row.realised_lamports),
    kind: row.kind,
    signature: row.signature,
    slot: row.slot,
    tokens: rawTokens(row.tokens),
    swap: lamports(row.swap_lamports),
    venueFee: lamports(row.venue_fee_lamports),
    networkFee: lamports(row.network_fee_lamports),
    otherCost: lamports(row.other_cost_lamports),
    rent: lamports(row.rent_lamports),
    at: row.created_at,
  };
}

function toRow({ walletId, mint, fillCount }: Book, fill: BookedFill): FillsTable {
  return {
    wallet_id: walletId,
    mint,
    ordinal: fillCount,
    kind: fill.kind,
    signature: fill.signature,
    slot: fill.slot,
    tokens: fill.tokens.toString(),
    swap_lamports: fill.swap.toString(),
    venue_fee_lamports: fill.venueFee.toString(),
    network_fee_lamports: fill.networkFee.toString(),
    other_cost_lamports: fill.otherCost.toString(),
    rent_lamports: fill.rent.toString(),
    realised_lamports: fill.realised.toString(),
    created_at: fill.at,
  };
}

/** The stored fills, replayed. Nothing else about a position is stored, so nothing can disagree with them. */
export class PositionStore {
  readonly changed = new Signal<Book>();
  private readonly byWallet = new Map<string, Map<Address, Book>>();

  private readonly open = new Map<string, Map<Address, Book>>();
  private readonly results = new Map<string, BookedFill[]>();
  private readonly commits: GroupCommit;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {
    this.commits = new GroupCommit(db);
  }

  async load(): Promise<void> {
    const rows = await this.db
      .selectFrom("fills")
      .selectAll()
      .orderBy("wallet_id")
      .orderBy("mint")
      .orderBy("ordinal")
      .execute();
    const contexts = await this.contextsOfBuys();
    const dayAgo = this.dayAgo();
    for (const row of rows) {
      const fill = fillFromRow(row);
      fill.context = contexts.get(row.signature);
      this.keep(applyFill(this.get(row.wallet_id, row.mint), fill), fill, dayAgo);
    }
  }

  get(walletId: string, mint: Address): Book {
    return this.byWallet.get(walletId)?.get(mint) ?? emptyBook(walletId, mint);
  }

  of(walletId: string): Book[] {
    return [...(this.byWallet.get(walletId)?.values() ?? [])];
  }

  openIn(walletId: string): Book[] {
    return [...(this.open.get(walletId)?.values() ?? [])];
  }

  /** Fills that realised something. `time` must be within the last day. */
  resultsSince(walletId: string, time: string): BookedFill[] {
    return (this.results.get(walletId) ?? []).filter(({ at }) => at >= time);
  }

  /**
   * Call it under the wallet's lock. `alongside` is written in the same transaction, and `onStored` runs before
   * listeners are told, so that none sees the fill while its order still looks pending.
   */
  async append(
    walletId: string,
    mint: Address,
    fill: Fill,
    together?: { alongside: (db: Database) => Promise<void>; onStored: () => void },
  ): Promise<BookedFill> {
    const book = this.get(walletId, mint);
    const next = applyFill(book, fill);
    const booked = { ...fill, realised: next.realised - book.realised };
    await this.commits.transaction(async (db) => {
      await together?.alongside(db);
      await db.insertInto("fills").values(toRow(book, booked)).execute();
    });
    this.keep(next, booked);
    together?.onStored();
    this.changed.emit(next);
    return booked;
  }

  /** By signature. */
  private async contextsOfBuys(): Promise<Map<string | null, TradeContext>> {
    const buys = this.db.selectFrom("orders").where("action", "=", "buy").where("status", "=", "filled");
    const rows = await buys.select(["signature", ...CONTEXT_COLUMNS]).execute();
    return new Map(rows.map((row) => [row.signature, contextOf(row)]));
  }

  private dayAgo(): string {
    return isoTime(this.clock.now() - DAY_MS);
  }

  private keep(book: Book, fill: BookedFill, dayAgo = this.dayAgo()): void {
    const { walletId, mint } = book;
    for (const index of [this.byWallet, this.open])
      index.set(walletId, (index.get(walletId) ?? new Map<Address, Book>()).set(mint, book));
    if (!book.position) this.open.get(walletId)?.delete(mint);
    if (fill.realised === 0n || fill.at < dayAgo) return;
    const results = this.results.get(walletId) ?? [];
    results.push(fill);
    // Copying the list for every fill would make start-up quadratic, so old results leave only when the first has aged.
    this.results.set(walletId, (results[0]?.at ?? "") < dayAgo ? this.resultsSince(walletId, dayAgo) : results);
  }
}
