import { setImmediate as nextTurn } from "node:timers/promises";
import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { obtain } from "../../../protocol/base/obtain";
import { sum } from "../../../protocol/solana/money";
import type { JournalSummary, SummaryQuery, Trip, TripChart, TripsQuery } from "../../../protocol/trading/journal";
import { attempt, type Log } from "../../base/log";
import { inChunks, SerialQueues } from "../../base/queues";
import type { Database } from "../../store/database";
import type { Wallets } from "../../wallets/wallets";
import type { PositionStore } from "../position-store";
import { inClosingOrder, ResultSeries } from "./result-series";
import { TripIndex } from "./trip-index";
import type { ClosedTrip } from "./trip-reader";
import { keyOfPosition, type TripRecords } from "./trip-records";
import { WalletTrips } from "./wallet-trips";

interface Parts {
  db: Database;
  wallets: Wallets;
  positionStore: PositionStore;
  records: TripRecords;
  clock: Clock;
  log: Log;
}

const CATCH_UP_MS = 10_000;
const TRIPS_PER_TURN = 250;
const MOST_GROUPS = 500;

function toTrip({ id, facts, invested, fees, realised }: ClosedTrip, paper: boolean): Trip {
  return {
    id,
    ...facts,
    paper,
    investedLamports: invested.toString(),
    feesLamports: fees.toString(),
    realisedLamports: realised.toString(),
  };
}

/**
 * Every user's round trips. They are worked out from the fills and kept in memory, so they cannot disagree with the
 * positions. The fills are read a page at a time, so that exits can run in between.
 */
export class Journal {
  private readonly byWallet = new Map<string, WalletTrips>();
  private readonly indexes = new Map<string, TripIndex>();
  private readonly turns = new SerialQueues();
  private running = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { wallets, positionStore, clock, log } = this.parts;
    this.running = true;
    return together(
      positionStore.changed.listen(({ walletId, mint }) => this.byWallet.get(walletId)?.behind.add(mint)),
      repeat(clock, CATCH_UP_MS, async () => {
        for (const userId of new Set(wallets.all().map((wallet) => wallet.userId)))
          await attempt(log, "bring a journal up to date", this.catchUp(userId));
      }),
      () => (this.running = false),
    );
  }

  /** Newest first. Without `paper`, real and paper trips are listed together, each marked. */
  async trips(userId: string, { paper, after, limit = Infinity, ...scope }: TripsQuery): Promise<Trip[]> {
    await this.catchUp(userId);
    const last = after === undefined ? undefined : this.require(userId, after);
    const pages = (paper === undefined ? [false, true] : [paper]).map((kind) => {
      const series = this.seriesOf(userId, { ...scope, paper: kind });
      return series.before(last, limit).map((trip) => ({ trip, kind }));
    });
    const newestFirst = pages.flat().sort((a, b) => inClosingOrder(b.trip, a.trip));
    const trips: Trip[] = [];
    for (const chunk of inChunks(newestFirst.slice(0, limit), 4 * TRIPS_PER_TURN)) {
      if (trips.length > 0) await nextTurn();
      trips.push(...chunk.map(({ trip, kind }) => toTrip(trip, kind)));
    }
    return trips;
  }

  async summary(userId: string, query: SummaryQuery): Promise<JournalSummary> {
    await this.catchUp(userId);
    const { paper = false, by, group } = query;
    const series = this.seriesOf(userId, query);
    const groups = by && group === undefined ? [...this.indexOf(userId, paper).groupsBy(by)] : [];
    const largest = groups.sort(([, a], [, b]) => b.items.length - a.items.length).slice(0, MOST_GROUPS);
    return {
      results: series.results(),
      running: series.runningResult(),
      groups: largest
        .map(([key, one]) => ({
          key,
          ...one.results(),
          ...(by === "rule" && { ruleLine: one.items[0]?.facts.ruleLine }),
        }))
        .sort((a, b) => Number(b.totalLamports) - Number(a.totalLamports)),
      totals: this.totalsOf(userId, paper),
    };
  }

  async chart(userId: string, id: string): Promise<TripChart> {
    await this.catchUp(userId);
    const { lastOrdinal } = this.require(userId, id);
    const { wallet_id, mint, ordinal } = keyOfPosition(id);
    const rows = await this.parts.db
      .selectFrom("fills")
      .innerJoin("orders", "orders.signature", "fills.signature")
      .select(["kind", "fills.created_at", "swap_lamports", "market_cap_usd"])
      .where("fills.wallet_id", "=", wallet_id)
      .where("fills.mint", "=", mint)
      .where((is) => is.between("ordinal", ordinal, lastOrdinal))
      .orderBy("ordinal")
      .execute();
    const fills = rows.flatMap(({ kind: side, created_at: at, swap_lamports: swapLamports, market_cap_usd: cap }) =>
      side === "buy" || side === "sell"
        ? { side, at, swapLamports, marketCapUsd: cap === null ? null : Number(cap) }
        : [],
    );
    return { fills, paths: await this.parts.records.pathsOf(id) };
  }

  async setNote(userId: string, id: string, note: string): Promise<void> {
    await this.catchUp(userId);
    const { facts } = this.require(userId, id);
    await this.parts.records.write(id, { note });
    facts.note = note;
  }

  private require(userId: string, id: string): ClosedTrip {
    const trip = this.indexOf(userId, false).get(id) ?? this.indexOf(userId, true).get(id);
    if (!trip) throw new Refusal("position.unknown", "You have no round trip with that id.");
    return trip;
  }

  private indexOf(userId: string, paper: boolean): TripIndex {
    return obtain(this.indexes, `${userId} ${paper}`, () => new TripIndex());
  }

  private seriesOf(userId: string, { paper = false, by, group }: SummaryQuery): ResultSeries<ClosedTrip> {
    const index = this.indexOf(userId, paper);
    return by && group !== undefined ? (index.groupsBy(by).get(group) ?? new ResultSeries()) : index.all;
  }

  private totalsOf(userId: string, paper: boolean): JournalSummary["totals"] {
    const { wallets } = this.parts;
    const ids = wallets.idsEverOf(userId).filter((id) => wallets.isPaper(id) === paper);
    const realisedIn = (id: string): bigint => this.byWallet.get(id)?.realised ?? 0n;
    const realised = sum(ids.map(realisedIn));
    const deleted = sum(ids.filter((id) => !wallets.get(id)).map(realisedIn));
    const trips = BigInt(this.indexOf(userId, paper).all.results().totalLamports);
    const open = sum(ids.map((id) => this.byWallet.get(id)?.realisedInOpenPositions ?? 0n));
    return {
      tripsLamports: trips.toString(),
      openPositionsLamports: open.toString(),
      outsideTripsLamports: (realised - trips - open).toString(),
      walletsLamports: (realised - deleted).toString(),
      deletedWalletsLamports: deleted.toString(),
    };
  }

  private catchUp(userId: string): Promise<void> {
    const { wallets } = this.parts;
    return this.turns.run(userId, async () => {
      const readers = wallets
        .idsEverOf(userId)
        .map((id) => obtain(this.byWallet, id, () => new WalletTrips(id, this.parts)));
      for (const reader of readers) await reader.catchUp(() => this.running);
      // In the order that they closed, each joins the end of its groups, where adding it costs least.
      const trips = readers.flatMap(({ found }) => found.splice(0)).sort(inClosingOrder);
      for (const [at, chunk] of inChunks(trips, TRIPS_PER_TURN).entries()) {
        if (at > 0) await nextTurn();
        for (const trip of chunk) this.indexOf(userId, wallets.isPaper(trip.facts.walletId)).put(trip);
      }
    });
  }
}
