import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { CreatorWatch } from "../../automation/creators/creator-watch";
import { dangerIn } from "../../automation/rules/choose-coin";
import { attempt, type Log } from "../../base/log";
import type { Rent } from "../../chain/rent";
import type { Rpc } from "../../chain/rpc";
import type { AccountWatcher } from "../../chain/subscriptions/account-watcher";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import { notePoolsOf } from "../../market/coins/coin-state";
import type { CoinStore } from "../../market/coins/coin-store";
import type { MarketFeed } from "../../market/feed/market-feed";
import type { Prices } from "../../market/prices/prices";
import { traitsOf } from "../../market/risk/mint-traits";
import { venueById } from "../../venues";
import { holdingBytes } from "../../venues/token-instructions";
import type { PoolSighting, RecordingWriter } from "./recording-writer";

export interface RecordedPoolParts {
  sidePrices: Prices;
  sideWatcher: AccountWatcher;
  spareRpc: Rpc;
  marketHeartbeat: Heartbeat;
  coins: CoinStore;
  feed: Pick<MarketFeed, "observed">;
  rent: Rent;
  clock: Clock;
  log: Log;
}

interface Followed {
  writers: Set<RecordingWriter>;
  release: Cancel;
  /** That of the last sale by its creator to be recorded, or of the start. */
  slot: number;
}

/** Each takes up to five subscriptions, and cheap plans allow about a thousand. */
const MOST_POOLS = 150;

/** Follows the pools of recorded coins, and their creators. It uses the market's socket, so that it cannot delay a stop. */
export class RecordedPools {
  /** Oldest first. */
  private readonly followed = new Map<Address, Followed>();
  /** Those whose last sighting had no state. */
  private readonly broken = new Set<Address>();
  private readonly creators: CreatorWatch;

  constructor(private readonly parts: RecordedPoolParts) {
    const { sidePrices: prices, sideWatcher: watcher, spareRpc: rpc, coins, feed, clock, log } = parts;
    this.creators = new CreatorWatch(
      { prices, watcher, rpc, feed, clock, log },
      {
        of: (mint) => {
          const followed = this.followed.get(mint);
          // A launch that the market has heard need not be searched for.
          return followed ? [{ fromSlot: followed.slot, launchedBy: coins.get(mint)?.launchedBy }] : [];
        },
        onLookedUp: () => undefined,
        onSale: (mint, slot) => this.takeCreatorSale(mint, slot),
      },
    );
  }

  start(): Cancel {
    return together(
      this.parts.sidePrices.changed.listen((mint) => this.record(mint)),
      this.creators.start(),
    );
  }

  follow(mint: Address, writer: RecordingWriter): void {
    const followed = this.followed.get(mint) ?? this.begin(mint);
    // Moved to the end, since it is wanted for another hour.
    this.followed.delete(mint);
    this.followed.set(mint, followed);
    followed.writers.add(writer);
    this.creators.update(mint);
    this.record(mint);
    // The oldest goes, and not the quietest: that would drop the coins that died, and flatter every replay.
    const [oldest] = this.followed.keys();
    if (oldest && this.followed.size > MOST_POOLS) this.end(oldest);
  }

  unfollow(mint: Address, writer: RecordingWriter): void {
    const writers = this.followed.get(mint)?.writers;
    if (writers?.delete(writer) && writers.size === 0) this.end(mint);
  }

  /** Nothing signals that a price has grown old. */
  recordGaps(): void {
    for (const mint of this.followed.keys()) {
      const isLive = this.parts.sidePrices.peek(mint)?.status === "live";
      if (isLive === this.broken.has(mint)) this.record(mint);
    }
  }

  private begin(mint: Address): Followed {
    const { coins, sidePrices, marketHeartbeat, rent, log } = this.parts;
    notePoolsOf(coins.get(mint), sidePrices);
    if (rent.known(0) === undefined) void attempt(log, "read the rent", rent.of(0)).then(() => this.record(mint));
    return { writers: new Set(), release: sidePrices.hold(mint), slot: marketHeartbeat.slot ?? 0 };
  }

  private end(mint: Address): void {
    const followed = this.followed.get(mint);
    for (const writer of followed?.writers ?? []) writer.pool(this.parts.clock.now(), mint, "ended");
    followed?.release();
    this.followed.delete(mint);
    this.broken.delete(mint);
    this.creators.update(mint);
  }

  private record(mint: Address): void {
    const followed = this.followed.get(mint);
    if (!followed) return;
    const sighting = this.sight(mint);
    if (typeof sighting === "string") this.broken.add(mint);
    else this.broken.delete(mint);
    for (const writer of followed.writers) writer.pool(this.parts.clock.now(), mint, sighting);
  }

  private sight(address: Address): PoolSighting {
    const { sidePrices, rent } = this.parts;
    const { mint, pool, status } = sidePrices.peek(address) ?? {};
    if (status === "migrating") return "migrating";
    if (status === "unavailable") return "unsupported";
    const state = status === "live" ? pool?.state?.() : undefined;
    const accountRent = mint && rent.known(holdingBytes(mint));
    if (!mint || !pool || !state || accountRent === undefined) return "gap";
    const recordBytes = venueById(pool.venue)?.traderRecordBytes;
    const recordRent = recordBytes === undefined ? 0n : (rent.known(recordBytes) ?? 0n);
    const amounts = { supply: String(mint.supply), accountRent: String(accountRent), recordRent: String(recordRent) };
    return { state, venue: { venue: pool.venue, ...amounts, danger: dangerIn(traitsOf(mint)) } };
  }

  private takeCreatorSale(mint: Address, slot: number): void {
    const followed = this.followed.get(mint);
    if (!followed || slot <= followed.slot) return;
    followed.slot = slot;
    for (const writer of followed.writers) writer.creatorSold(this.parts.clock.now(), mint);
  }
}
