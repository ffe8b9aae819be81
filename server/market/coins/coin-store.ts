import { LRUCache } from "lru-cache";
import type { Clock } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { Address } from "../../../protocol/solana/address";
import { FALLBACK_VENUE } from "../../venues";
import { type Created, type PoolMints, walletsOfLaunch } from "../../venues/venue";
import { unixSeconds } from "../../base/durations";
import { ChartData } from "../charts/chart-data";
import type { ObservedTransaction } from "../feed/market-feed";
import { Holders } from "../risk/holders";
import { type CoinState, newCoin } from "./coin-state";
import { applyTrade } from "./coin-trades";
import { Coverage } from "./coverage";
import { RecentActivity } from "./recent-activity";

const MOST_COINS = 10_000;
/** Wallets, trades, candles and signatures over all coins, at roughly 150 bytes each. */
const MOST_RECORDS = 1_000_000;
const IDLE_MS = 6 * 3_600_000;
const QUIET_MS = 60_000;
const KEPT_MS = 60_000;
const MOST_POOLS_OF_A_COIN = 8;

const recordsOf = ({ tally, chartData, coverage }: CoinState): number =>
  (tally?.holders.size ?? 0) + chartData.size + coverage.size;

/** Every coin that the market has lately mentioned, with the figures that its events add up to. */
export class CoinStore {
  readonly added = new Signal<CoinState>();
  /** A coin has been added, or its creator has become known. */
  readonly identified = new Signal<CoinState>();
  readonly changed = new Signal<CoinState>();
  readonly dropped = new Signal<CoinState>();
  private readonly coins = new Map<Address, CoinState>();
  private readonly byPool = new Map<Address, CoinState>();
  private readonly aliases = new LRUCache<Address, Address>({ max: 1_000 });
  private readonly unknownPools = new LRUCache<Address, true>({ max: 1_000 });
  private addedSinceSweep = 0;

  constructor(
    private readonly clock: Clock,
    private readonly isHeld: (mint: Address) => boolean,
  ) {}

  get size(): number {
    return this.coins.size;
  }

  get(mint: Address): CoinState | undefined {
    return this.coins.get(mint);
  }

  /** By its mint, or by one of its pools. */
  at(address: Address): CoinState | undefined {
    return this.coins.get(address) ?? this.byPool.get(address) ?? this.coins.get(this.aliases.get(address) ?? "");
  }

  /** In the order that they were added. */
  all(): CoinState[] {
    return [...this.coins.values()];
  }

  /**
   * The pool's mints, for decoding a trade's logs. A trade in an unknown pool is lost, and `notePool` later marks the
   * gap.
   */
  mintsOf(pool: Address): PoolMints | undefined {
    const coin = this.byPool.get(pool);
    if (!coin) this.unknownPools.set(pool, true);
    return coin && { baseMint: coin.mint, quoteMint: coin.quoteMint };
  }

  /** Only for a pool whose base is the coin, since its logs will be read as the coin's trades. */
  notePool(pool: Address, coin: CoinState): void {
    if (coin.pools.includes(pool) || coin.pools.length >= MOST_POOLS_OF_A_COIN || !this.coins.has(coin.mint)) return;
    coin.pools.push(pool);
    this.byPool.set(pool, coin);
    if (this.unknownPools.delete(pool)) this.markGap(coin);
  }

  /** Records another pool's address that a user has entered for this coin. */
  noteAlias(address: Address, coin: CoinState): void {
    this.aliases.set(address, coin.mint);
  }

  add(coin: CoinState): void {
    if (++this.addedSinceSweep > MOST_COINS / 20) this.sweep();
    this.coins.set(coin.mint, coin);
    if (coin.curve) this.notePool(coin.curve, coin);
    this.identified.emit(coin);
    this.added.emit(coin);
    this.touch(coin);
  }

  /** Sets the creator from the coin's accounts, which may correct the one that its launch named. */
  identify(coin: CoinState, creator: Address): void {
    coin.creatorIsCertain = true;
    if (coin.creator === creator) return;
    coin.creator = creator;
    coin.tally?.holders.setCreator(creator);
    coin.chartData.setCreator(creator);
    this.identified.emit(coin);
    this.touch(coin);
  }

  /** Someone has the coin on a screen or a watchlist, so it must not be dropped. */
  keep(coin: CoinState): void {
    coin.keptAt = coin.activeAt = this.clock.monotonic();
  }

  touch(coin: CoinState): void {
    coin.version++;
    this.changed.emit(coin);
  }

  /** Until the gap is filled, the coin's running totals are unknown. */
  markGap(coin: CoinState, slot?: number): void {
    if (coin.coverage.gapFrom === null) coin.priceAtGap = coin.price;
    coin.coverage.open(slot);
    coin.gapAt = unixSeconds(this.clock.now());
    coin.chartData.markGap();
    this.touch(coin);
  }

  /** Applies a transaction at most once, to every coin in it or to `only`. */
  apply(observed: ObservedTransaction, only?: Address): void {
    const { signature, slot, events } = observed;
    const now = this.clock.monotonic();
    const counted: CoinState[] = [];
    for (const event of events) {
      if (only !== undefined && event.mint !== only) continue;
      const coin = this.coins.get(event.mint) ?? (event.kind === "create" ? this.addLaunched(event, observed) : null);
      if (!coin) continue;
      if (!counted.includes(coin)) {
        if (!coin.coverage.count(signature, slot)) continue;
        counted.push(coin);
      }
      coin.activeAt = now;
      if (event.quoteMint !== coin.quoteMint) continue;
      if (event.kind === "trade") applyTrade(coin, event, observed, observed.at ?? this.clock.now());
      if (coin.heard && observed.at === undefined) coin.pricedAt = now;
      if (event.kind !== "migrate") continue;
      this.notePool(event.pool, coin);
      Object.assign(coin, { stage: "graduated", progress: 1, mainPool: event.pool });
      // Unless the pool has been heard from since, it holds what the migration put in.
      if (slot + 1 >= coin.priceSlot) coin.liquidity = Number(event.quoteAmount) || null;
      // We cannot see trades on its new venue, so clear figures that would otherwise freeze and look current.
      if (event.foreign) Object.assign(coin, { venue: FALLBACK_VENUE, tally: null, price: null, liquidity: null });
    }
    for (const coin of counted) this.touch(coin);
  }

  /** Starts a coin afresh from its launch, so that its whole history can be applied. */
  reopen(coin: CoinState, launch: Created, observed: ObservedTransaction): void {
    this.open(coin, launch, observed);
    Object.assign(coin, { coverage: new Coverage(), holderSnapshot: null });
    this.notePool(launch.pool, coin);
    this.identified.emit(coin);
  }

  /** Drops idle coins, then the least active while there are too many; never one that is held or kept. */
  sweep(): void {
    const now = this.clock.monotonic();
    this.addedSinceSweep = 0;
    const coins = this.all().sort((a, b) => a.activeAt - b.activeAt);
    for (const { activeAt, coverage } of coins) if (now - activeAt > QUIET_MS && coverage.size > 1) coverage.rest();
    for (const { recent } of coins) recent.forgetOld(unixSeconds(this.clock.now()));
    let records = coins.reduce((total, coin) => total + recordsOf(coin), 0);
    for (const coin of coins) {
      if (now - coin.activeAt < IDLE_MS && this.coins.size <= MOST_COINS && records <= MOST_RECORDS) break;
      if (now - coin.keptAt < KEPT_MS || this.isHeld(coin.mint)) continue;
      records -= recordsOf(coin);
      this.coins.delete(coin.mint);
      for (const pool of coin.pools) this.byPool.delete(pool);
      this.dropped.emit(coin);
    }
  }

  private addLaunched(launch: Created, observed: ObservedTransaction): CoinState {
    const coin = newCoin({ ...launch, supply: Number(launch.supply) }, this.clock);
    this.open(coin, launch, observed);
    this.add(coin);
    return coin;
  }

  private open(coin: CoinState, launch: Created, { slot, at }: ObservedTransaction): void {
    const { venue, quoteMint, price, unixTime } = launch;
    const creator = (coin.creatorIsCertain && coin.creator) || launch.creator;
    coin.mayhem = launch.mayhem ?? false;
    coin.createdAt = unixTime === null ? (coin.createdAt ?? at ?? this.clock.now()) : unixTime * 1_000;
    coin.launchSlot = slot;
    coin.launchedBy = launch.signer ? walletsOfLaunch(launch) : undefined;
    coin.curve = launch.pool;
    coin.chartData = new ChartData(price);
    coin.recent = new RecentActivity(unixSeconds(this.clock.now()));
    // It goes before the launch's own second, whose trades would replace it.
    if (price !== null) coin.recent.addPrice({ time: unixSeconds(coin.createdAt) - 1, slot, price });
    coin.liquidity = 0;
    coin.launchpad = launch.launchpad;
    coin.tally = { volume: 0, holders: new Holders(creator, slot) };
    Object.assign(coin, { creator, venue, quoteMint, price, priceSlot: slot, stage: "curve", progress: 0 });
  }
}
