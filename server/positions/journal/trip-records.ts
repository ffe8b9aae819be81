import { type Cancel, type Clock, repeat, sleep, together } from "../../../protocol/base/clock";
import { obtain } from "../../../protocol/base/obtain";
import type { Launchpad } from "../../../protocol/market/coin";
import type { Address } from "../../../protocol/solana/address";
import { toSol } from "../../../protocol/solana/money";
import type { PathPoint } from "../../../protocol/trading/journal";
import { attempt, type Log } from "../../base/log";
import { inChunks, SerialQueues } from "../../base/queues";
import type { SolPrice } from "../../chain/sol-price";
import type { Prices } from "../../market/prices/prices";
import type { Database } from "../../store/database";
import { readStored } from "../../store/read-stored";
import type { TripRecordsTable } from "../../store/schema";
import type { Wallets } from "../../wallets/wallets";
import type { Book } from "../ledger";
import type { PositionStore } from "../position-store";
import { pathsSchema, PricePath } from "./price-path";

interface Parts {
  db: Database;
  wallets: Wallets;
  positionStore: PositionStore;
  prices: Prices;
  solPrice: SolPrice;
  clock: Clock;
  log: Log;
}

type Key = Pick<TripRecordsTable, "wallet_id" | "mint" | "ordinal">;

interface Followed {
  positionId: string;
  path: PricePath;
  launchpad: Launchpad | null;
  unsaved: boolean;
  /** The price has changed since it was saved. A dead coin is not worth a write each minute. */
  hasMoved: boolean;
  lastPrice?: number;
}

const SAVE_MS = 60_000;

const ROWS_IN_A_WRITE = 20;
const PAUSE_MS = 10;

const byPosition = (a: Followed, b: Followed): number => (a.positionId < b.positionId ? -1 : 1);

/** A position's id is the key of its first fill. */
export function keyOfPosition(id: string): Key {
  const [wallet_id = "", mint = "", ordinal] = id.split(":");
  return { wallet_id, mint, ordinal: Number(ordinal) };
}

/** Keeps what a trip's fills cannot tell: how its coin's market cap moved while it was held, and the user's note. */
export class TripRecords {
  /** By mint, and then by wallet. */
  private readonly followed = new Map<Address, Map<string, Followed>>();
  private readonly turns = new SerialQueues();

  constructor(private readonly parts: Parts) {}

  async load(): Promise<void> {
    const { wallets, positionStore } = this.parts;
    for (const book of wallets.all().flatMap(({ id }) => positionStore.openIn(id))) {
      if (book.position?.bought) this.follow(book, await this.pathsOf(book.position.id));
    }
  }

  start(): Cancel {
    const { wallets, positionStore, prices, clock } = this.parts;
    return together(
      prices.changed.listen((mint) => this.sample(mint)),
      positionStore.changed.listen((book) => this.follow(book)),
      wallets.removed.listen(({ id }) => {
        for (const book of positionStore.openIn(id)) this.follow({ ...book, position: null });
      }),
      repeat(clock, SAVE_MS, () => this.saveInTurns()),
      () => inChunks(this.allFollowed(), ROWS_IN_A_WRITE).forEach((some) => void this.save(some)),
    );
  }

  idle(): Promise<void> {
    return this.turns.idle();
  }

  async pathsOf(positionId: string): Promise<PathPoint[][]> {
    const query = this.parts.db.selectFrom("trip_records").select("paths");
    const row = await query.where((is) => is.and(keyOfPosition(positionId))).executeTakeFirst();
    return (row?.paths && readStored(pathsSchema, row.paths)) || [];
  }

  write(positionId: string, fields: Partial<Omit<TripRecordsTable, keyof Key>>): Promise<unknown> {
    return this.upsert([{ ...keyOfPosition(positionId), ...fields }]);
  }

  private follow({ walletId, mint, position }: Book, paths?: PathPoint[][]): void {
    const holders = obtain(this.followed, mint, () => new Map<string, Followed>());
    const known = holders.get(walletId);
    if (known && known.positionId !== position?.id) {
      this.sample(mint);
      void this.save([known]);
      holders.delete(walletId);
    }
    if (position?.bought && !holders.has(walletId))
      holders.set(walletId, {
        positionId: position.id,
        path: new PricePath(paths),
        launchpad: null,
        unsaved: false,
        hasMoved: false,
      });
    if (holders.size === 0) this.followed.delete(mint);
    else this.sample(mint);
  }

  private sample(mint: Address): void {
    const { prices, solPrice, clock } = this.parts;
    const holders = this.followed.get(mint);
    const coin = holders && prices.peek(mint);
    if (!coin) return;
    const { usd } = solPrice;
    const marketCap =
      coin.status === "live" && coin.pool && usd ? coin.pool.price * toSol(coin.mint.supply) * usd : null;
    for (const followed of holders.values()) {
      if (marketCap === null) followed.path.noteBreak();
      else {
        followed.path.add(clock.now(), Math.round(marketCap));
        followed.hasMoved ||= followed.lastPrice !== coin.pool?.price;
        followed.lastPrice = coin.pool?.price;
      }
      followed.launchpad ??= coin.launchpad;
      followed.unsaved ||= marketCap !== null;
    }
  }

  private allFollowed(): Followed[] {
    return [...this.followed.values()].flatMap((holders) => [...holders.values()]);
  }

  /** SQLite writes on the thread that fires stops, so that thread is let go after every few rows. */
  private async saveInTurns(): Promise<void> {
    // In the order of their keys, the rows of one write share the file's pages.
    const moved = this.allFollowed().filter(({ hasMoved }) => hasMoved);
    for (const some of inChunks(moved.sort(byPosition), ROWS_IN_A_WRITE)) {
      await this.save(some);
      await sleep(this.parts.clock, PAUSE_MS);
    }
  }

  private async save(some: Followed[]): Promise<void> {
    const unsaved = some.filter((followed) => followed.unsaved);
    if (unsaved.length === 0) return;
    for (const followed of unsaved) followed.unsaved = followed.hasMoved = false;
    const rows = unsaved.map(({ positionId, path, launchpad }) => ({
      ...keyOfPosition(positionId),
      launchpad,
      peak_usd: String(path.peak),
      trough_usd: String(path.trough),
      paths: JSON.stringify(path.runs),
    }));
    const saving = this.upsert(rows).catch((error: unknown) => {
      for (const followed of unsaved) followed.unsaved = followed.hasMoved = true;
      throw error;
    });
    await attempt(this.parts.log, "save positions' prices", saving);
  }

  /** Rows must all have the same fields. Writes go one at a time, so that an order's waits for one of them at most. */
  private upsert(rows: (Key & Partial<TripRecordsTable>)[]): Promise<unknown> {
    const fields = Object.keys(rows[0] ?? {}) as (keyof TripRecordsTable)[];
    const query = this.parts.db
      .insertInto("trip_records")
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(["wallet_id", "mint", "ordinal"])
          .doUpdateSet((row) => Object.fromEntries(fields.map((name) => [name, row.ref(`excluded.${name}`)]))),
      );
    return this.turns.run("", () => query.execute());
  }
}
