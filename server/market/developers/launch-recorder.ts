import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { MINUTE_MS } from "../../base/durations";
import { attempt, type Log } from "../../base/log";
import { SerialQueues } from "../../base/queues";
import { type CoinState, wholeTally } from "../coins/coin-state";
import type { CoinStore } from "../coins/coin-store";
import { isNews, type Sighting, sightingOf, withSighting } from "./launch-record";
import type { LaunchStore } from "./launch-store";

interface Parts {
  coinStore: CoinStore;
  store: LaunchStore;
  /** Whether an order is on its way. */
  isTrading: () => boolean;
  hasRoom: () => boolean;
  clock: Clock;
  log: Log;
}

const REVIEW_MS = 10_000;
/** A write holds up everything else, so each is small, with a pause before the next. */
const BATCH = { rows: 50, pauseMs: 500 };
/** A busy server may never be without an order on its way. */
const MOST_WAIT_MS = 2 * MINUTE_MS;
/** While nothing can be written, the oldest beyond this many are lost. */
const MOST_UNSAVED = 10_000;

/** Notes what the market hears of each launch, and writes it to the store in batches. It reads nothing from the node. */
export class LaunchRecorder {
  private readonly unsaved = new Map<Address, Sighting>();
  /** Those that have changed, and those whose every trade is being heard. */
  private readonly due = new Set<CoinState>();
  private readonly noted = new WeakMap<CoinState, { latest: Sighting; queued: Sighting }>();
  private readonly writes = new SerialQueues();
  /** When it last had nothing to write, or no order to wait for. */
  private freeAt: number;

  constructor(private readonly parts: Parts) {
    this.freeAt = parts.clock.monotonic();
  }

  get isPaused(): boolean {
    return !this.parts.hasRoom();
  }

  start(): Cancel {
    const { coinStore, clock, log } = this.parts;
    const startedAt = clock.now();
    let failedAt = -Infinity;
    const writeIfFree = async (): Promise<void> => {
      if (clock.monotonic() - failedAt < REVIEW_MS || !this.isFree()) return;
      await this.writeBatch().catch((error: unknown) => {
        failedAt = clock.monotonic();
        throw error;
      });
    };
    return together(
      coinStore.added.listen((coin) => {
        if ((coin.createdAt ?? 0) < startedAt) void attempt(log, "read a stored launch", this.recallSale(coin));
      }),
      coinStore.changed.listen((coin) => this.due.add(coin)),
      coinStore.dropped.listen((coin) => this.due.delete(coin) && this.note(coin, false)),
      repeat(clock, REVIEW_MS, () => this.review()),
      repeat(clock, BATCH.pauseMs, () =>
        this.unsaved.size > 0 ? attempt(log, "store launches", writeIfFree()) : void (this.freeAt = clock.monotonic()),
      ),
    );
  }

  /** What has been noted and is not in the store yet. */
  waiting(): Sighting[] {
    return [...this.unsaved.values()];
  }

  /** Writes all that is known, as the server stops. */
  async save(): Promise<void> {
    this.review();
    while (this.unsaved.size > 0 && !this.isPaused) await this.writeBatch();
  }

  /** A coin that launched before this start has lost its trades, but the store may have its developer's sale. */
  private async recallSale(coin: CoinState): Promise<void> {
    const [stored] = await this.parts.store.byMints([coin.mint]);
    if (stored?.sold_at) this.parts.coinStore.touch(Object.assign(coin, { creatorSeenSelling: true }));
  }

  private isFree(): boolean {
    const { isTrading, clock } = this.parts;
    if (!isTrading()) this.freeAt = clock.monotonic();
    return (!isTrading() || clock.monotonic() - this.freeAt >= MOST_WAIT_MS) && !this.isPaused;
  }

  private review(): void {
    for (const coin of this.due) {
      const stillHeard = wholeTally(coin) !== null;
      this.note(coin, stillHeard);
      if (!stillHeard) this.due.delete(coin);
    }
  }

  private note(coin: CoinState, stillHeard: boolean): void {
    const seen = sightingOf(coin, this.parts.clock.now());
    if (!seen) return;
    const before = this.noted.get(coin);
    const latest = withSighting(before?.latest, seen);
    if (before && !isNews(before.queued, latest, stillHeard)) return void (before.latest = latest);
    this.noted.set(coin, { latest, queued: latest });
    this.unsaved.set(coin.mint, withSighting(this.unsaved.get(coin.mint), latest));
    const [oldest] = this.unsaved.keys();
    if (oldest && this.unsaved.size > MOST_UNSAVED) this.unsaved.delete(oldest);
  }

  private writeBatch(): Promise<void> {
    return this.writes.run("launches", async () => {
      const batch = this.waiting().slice(0, BATCH.rows);
      if (batch.length > 0) await this.parts.store.save(batch);
      for (const sighting of batch)
        if (this.unsaved.get(sighting.mint) === sighting) this.unsaved.delete(sighting.mint);
    });
  }
}
