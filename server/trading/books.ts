import type { Address } from "../../protocol/address";
import { lamports, rawTokens } from "../../protocol/money";
import { Signal } from "../../protocol/signal";
import type { Database } from "../store/database";
import type { FillsTable } from "../store/schema";
import { applyFill, type Book, emptyBook, type Fill } from "./ledger";

export function fillFromRow(row: FillsTable): Fill {
  return {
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

function toRow({ walletId, mint, fillCount }: Book, fill: Fill): FillsTable {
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
    created_at: fill.at,
  };
}

/** The stored fills, replayed. Nothing else about a position is stored, so nothing can disagree with them. */
export class Books {
  readonly changed = new Signal<Book>();
  private readonly byWallet = new Map<string, Map<Address, Book>>();

  constructor(private readonly db: Database) {}

  async load(): Promise<void> {
    const rows = await this.db
      .selectFrom("fills")
      .selectAll()
      .orderBy("wallet_id")
      .orderBy("mint")
      .orderBy("ordinal")
      .execute();
    for (const row of rows) this.keep(applyFill(this.get(row.wallet_id, row.mint), fillFromRow(row)));
  }

  get(walletId: string, mint: Address): Book {
    return this.byWallet.get(walletId)?.get(mint) ?? emptyBook(walletId, mint);
  }

  of(walletId: string): Book[] {
    return [...(this.byWallet.get(walletId)?.values() ?? [])];
  }

  /**
   * Call it in the wallet's turn. `alongside` is written in the same transaction, and `onStored` runs before anyone
   * hears of the fill, so no one sees the fill without the rest.
   */
  async append(
    walletId: string,
    mint: Address,
    fill: Fill,
    together?: { alongside: (db: Database) => Promise<void>; onStored: () => void },
  ): Promise<void> {
    const book = this.get(walletId, mint);
    await this.db.transaction().execute(async (db) => {
      await together?.alongside(db);
      await db.insertInto("fills").values(toRow(book, fill)).execute();
    });
    const next = applyFill(book, fill);
    this.keep(next);
    together?.onStored();
    this.changed.emit(next);
  }

  private keep(book: Book): void {
    const books = this.byWallet.get(book.walletId) ?? new Map<Address, Book>();
    this.byWallet.set(book.walletId, books.set(book.mint, book));
  }
}
