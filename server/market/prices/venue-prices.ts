import { LRUCache } from "lru-cache";
import { type Cancel, type Clock, repeat } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import type { Launchpad } from "../../../protocol/market/coin";
import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { growingTo } from "../../base/cache-limit";
import { backOffMs } from "../../../protocol/base/back-off";
import { attempt, type Log } from "../../base/log";
import type { Rpc } from "../../chain/rpc";
import { accountsIn, type Snapshot } from "../../chain/snapshot";
import type { AccountWatcher, Watch } from "../../chain/subscriptions/account-watcher";
import { accountsOfMint, loadMint, type Mint, requireMint } from "../../chain/tokens";
import { withFeeCap } from "../../venues/fee-cap";
import { meansNoVenue, SearchRefused } from "../../venues/find-accounts";
import type { Graduation, Pool, PoolSite, Route } from "../../venues/venue";
import { type PricedCoin, type Prices, requireLive, type TradableCoin, type SnapshotSource } from "./prices";

/** A curve's route, then that of the pool which its coins graduate to. */
type RoutePair = readonly Route[];

interface Entry {
  holders: number;
  keptUntil: number;
  mint?: Mint;
  launchpad: Launchpad | null;
  pool: Pool | null;
  site?: PoolSite;
  /** What the site is quoted in, if that is not SOL. */
  asset?: Mint;
  /** Set while the watched accounts show a pool that trades. */
  watch?: Watch;
  migrating: boolean;
  /** A search has ended without a venue. A search that failed because the node is down does not count. */
  noVenue: boolean;
  frozenAt: number | null;
  locating?: Promise<void>;
  /** Once the coin has been found, it is looked for nowhere else while it migrates. */
  pair?: RoutePair;
  retryAt: number;
  failures: number;
  /** Searches in a row that ended with no pool to follow. */
  misses: number;
}

const STALE_MS = 3_000;
const LINGER_MS = 60_000;
const RETRY_MS = { soon: 1_000, afterFailures: 8_000, unsupported: 60_000, most: 12 * 3_600_000 };
/** A migrating coin is searched for every second this many times, and then less often. */
const EAGER_SEARCHES = 120;
const ASSETS_KEPT = 500;
const NAMED_KEPT = 20_000;

const isUnsupported = (error: unknown): boolean => error instanceof Refusal && error.code === "coin.unsupported";

const isEager = ({ migrating, misses }: Entry): boolean => migrating && misses < EAGER_SEARCHES;

/** A search is expensive, and a coin with no venue hardly ever gains one, so each miss doubles the wait. */
function waitAfterMiss({ migrating, misses, holders }: Entry, jitter: number): number {
  if (migrating) return misses < 2 * EAGER_SEARCHES ? RETRY_MS.afterFailures : RETRY_MS.unsupported;
  // A held coin is retried sooner: a stop may depend on it, and the miss may have been one bad reply.
  const first = holders > 0 ? RETRY_MS.afterFailures : RETRY_MS.unsupported;
  return backOffMs({ first, most: RETRY_MS.most }, misses, jitter);
}

/** Finds each coin's curve or pool on our own venues, and prices it from a subscription to its accounts. */
export class VenuePrices implements Prices {
  readonly changed = new Signal<Address>();
  private readonly entries = new Map<Address, Entry>();
  private readonly named = new LRUCache<Address, Address[]>(growingTo(NAMED_KEPT));
  private readonly assets = new LRUCache<Address, Mint>({ max: ASSETS_KEPT });
  private source: SnapshotSource | undefined;

  constructor(
    private readonly pairs: readonly RoutePair[],
    private readonly rpc: Rpc,
    private readonly watcher: AccountWatcher,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly mostFeeBps: number,
  ) {}

  start(): Cancel {
    return repeat(this.clock, RETRY_MS.soon, () => this.dropOrRetry());
  }

  hold(address: Address): Cancel {
    const entry = this.entry(address);
    entry.holders++;
    if (!entry.watch) void attempt(this.log, "find a coin's pool", this.locate(address, entry));
    return () => {
      entry.holders--;
      entry.keptUntil = this.clock.monotonic() + LINGER_MS;
    };
  }

  /** A coin that is not quoted in SOL is unavailable, since nothing here can turn its prices into lamports. */
  peek(address: Address): PricedCoin | undefined {
    const coin = this.asQuoted(address);
    return coin && this.assetOf(address) ? { ...coin, pool: null, status: "unavailable", pricedAt: null } : coin;
  }

  async current(address: Address, keepMs = LINGER_MS): Promise<PricedCoin> {
    const entry = this.entry(address, keepMs);
    if (!entry.watch) await this.locate(address, entry);
    else if (this.asQuoted(address)?.status === "stale") await entry.watch.refresh();
    const coin = this.peek(address);
    if (!coin) throw new Refusal("chain.unavailable", "The coin's price could not be read.");
    return coin;
  }

  async tradable(address: Address): Promise<TradableCoin> {
    await this.current(address);
    return this.requireTradable(address);
  }

  requireTradable(address: Address): TradableCoin {
    return requireLive(this.peek(address));
  }

  notePool(address: Address, pool: Address): void {
    this.remember(address, pool);
    // A migrating coin's new pool is looked for now, rather than at the next retry.
    const entry = this.entries.get(address);
    if (entry?.migrating) void attempt(this.log, "find a coin's pool", this.locate(address, entry));
  }

  drawOn(source: SnapshotSource): void {
    this.source = source;
  }

  warmUp(): Promise<unknown> {
    return Promise.all(this.pairs.flat().flatMap((route) => route.warmUp?.() ?? []));
  }

  /** Whether the coin is known to be on a venue of ours, or between two. */
  isLocated(address: Address): boolean {
    const entry = this.entries.get(address);
    return entry !== undefined && (entry.watch !== undefined || entry.migrating);
  }

  /** The asset that the coin is quoted in, if that is not SOL. */
  assetOf(address: Address): Mint | undefined {
    return this.entries.get(address)?.asset;
  }

  /** The coin in the units of its own curve or pool. */
  asQuoted(address: Address): PricedCoin | undefined {
    const entry = this.entries.get(address);
    if (!entry?.mint) return undefined;
    const { mint, launchpad, pool, site, watch, migrating, noVenue, frozenAt } = entry;
    const unwatched = migrating ? "migrating" : noVenue ? "unavailable" : "stale";
    if (!watch) return { mint, launchpad, pool, site, status: unwatched, pricedAt: frozenAt };
    const pricedAt = watch.currentAt();
    return { mint, launchpad, pool, site, status: this.clock.now() - pricedAt > STALE_MS ? "stale" : "live", pricedAt };
  }

  private remember(address: Address, pool: Address): void {
    const named = this.named.get(address) ?? [];
    this.named.set(address, named.includes(pool) ? named : [pool, ...named]);
  }

  private entry(address: Address, keepMs = LINGER_MS): Entry {
    const blank = {
      holders: 0,
      keptUntil: 0,
      launchpad: null,
      pool: null,
      migrating: false,
      noVenue: false,
      frozenAt: null,
      retryAt: 0,
      failures: 0,
      misses: 0,
    };
    const entry = this.entries.get(address) ?? blank;
    entry.keptUntil = Math.max(entry.keptUntil, this.clock.monotonic() + keepMs);
    this.entries.set(address, entry);
    return entry;
  }

  private dropOrRetry(): void {
    const now = this.clock.monotonic();
    for (const [address, entry] of this.entries) {
      if (entry.locating) continue;
      if (entry.holders === 0 && now > entry.keptUntil) {
        entry.watch?.cancel();
        this.entries.delete(address);
      } else if (!entry.watch && (isEager(entry) || ((entry.migrating || entry.holders > 0) && now >= entry.retryAt))) {
        void attempt(this.log, "find a coin's pool", this.locate(address, entry));
      }
    }
  }

  private locate(address: Address, entry: Entry): Promise<void> {
    return (entry.locating ??= this.findPool(address, entry).finally(() => {
      entry.locating = undefined;
      this.changed.emit(address);
    }));
  }

  private async findPool(address: Address, entry: Entry): Promise<void> {
    let waitMs: number | undefined;
    try {
      const snapshot = await this.firstRead(address, entry);
      entry.mint ??= requireMint(address, accountsIn(snapshot, accountsOfMint(address)) ?? []);
      await this.searchPairs(entry.mint, entry, snapshot);
      entry.noVenue = !this.isLocated(address);
      entry.failures = 0;
    } catch (error) {
      if (meansNoVenue(error)) Object.assign(entry, { noVenue: true, migrating: false });
      // A node may never allow a search, and a wallet may hold hundreds of coins that would each ask for one.
      if (error instanceof SearchRefused)
        waitMs = backOffMs({ first: RETRY_MS.soon, most: RETRY_MS.most }, entry.failures++, this.clock.jitter());
      // A stop may be waiting for this price, so the first retry is at once and the later ones grow slowly.
      else if (!isUnsupported(error)) waitMs = Math.min(RETRY_MS.afterFailures, RETRY_MS.soon * entry.failures++);
      throw error;
    } finally {
      entry.retryAt = this.clock.monotonic() + (waitMs ?? waitAfterMiss(entry, this.clock.jitter()));
      if (waitMs === undefined) entry.misses = entry.watch ? 0 : entry.misses + 1;
    }
  }

  private pairsLeft({ pair }: Entry): readonly RoutePair[] {
    return this.pairs.slice(pair && this.pairs.indexOf(pair));
  }

  /** Only a first search may come from memory. A later one follows news that the source may not have had yet. */
  private async firstRead(address: Address, entry: Entry): Promise<Snapshot> {
    const known = entry.mint ? undefined : this.source?.snapshotOf(address);
    if (known) return known;
    const ofVenues = this.pairsLeft(entry).flatMap((pair) =>
      pair.flatMap((route) => route.accountsOf?.(address) ?? []),
    );
    return this.watcher.snapshot([...(entry.mint ? [] : accountsOfMint(address)), ...ofVenues]);
  }

  /** One venue's refusal is passed on only if no later one trades the coin. */
  private async searchPairs(mint: Mint, entry: Entry, snapshot: Snapshot): Promise<void> {
    let refusal: Refusal | undefined;
    for (const pair of this.pairsLeft(entry)) {
      try {
        if (await this.searchPair(mint, entry, pair, snapshot)) return;
      } catch (error) {
        if (!(error instanceof Refusal) || (entry.pair && !isUnsupported(error))) throw error;
        refusal ??= error;
        // The coin may have migrated to another venue than its curve's usual one, so the other pairs are tried too.
        Object.assign(entry, { pair: undefined, migrating: false });
      }
    }
    if (refusal) throw refusal;
  }

  /** Whether the coin is on this pair's curve, in its pool, or migrating between the two. */
  private async searchPair(mint: Mint, entry: Entry, pair: RoutePair, snapshot: Snapshot): Promise<boolean> {
    const { address } = mint;
    let graduation: Graduation | undefined;
    for (const route of pair) {
      const site = await route.locate(mint, { snapshot, named: this.named.get(address) ?? [], graduation });
      if (!site) continue;
      this.remember(address, site.accounts[0]);
      entry.pair = pair;
      entry.launchpad ??= site.launchpad;
      graduation = site.graduation;
      if (!graduation && (await this.follow(address, entry, site, snapshot))) return true;
    }
    return (entry.migrating = entry.pair === pair);
  }

  private async loadAsset({ quoteMint = WRAPPED_SOL }: PoolSite): Promise<Mint | undefined> {
    if (quoteMint === WRAPPED_SOL) return undefined;
    const asset =
      this.assets.get(quoteMint) ??
      (await loadMint(this.rpc, quoteMint).catch((error: unknown) => {
        if (!(error instanceof Refusal) || error.code !== "coin.unknown") throw error;
        throw new Refusal("coin.unsupported", "The asset that this coin is quoted in cannot be read.");
      }));
    this.assets.set(quoteMint, asset);
    return asset;
  }

  private async follow(address: Address, entry: Entry, site: PoolSite, snapshot: Snapshot): Promise<boolean> {
    const asset = await this.loadAsset(site);
    const watch = this.watcher.watch(
      site.accounts,
      (accounts, slot) => {
        const pool = site.read(accounts, slot);
        if (pool)
          Object.assign(entry, { pool: withFeeCap(pool, this.mostFeeBps), site, asset, watch, migrating: false });
        else if (entry.watch === watch) {
          // A complete curve has no price. The last one stays, marked as old, until the pool appears.
          Object.assign(entry, { watch: undefined, migrating: true, frozenAt: this.clock.now() });
          watch.cancel();
        }
        this.changed.emit(address);
      },
      site.inStep,
    );
    try {
      await watch.startFrom(snapshot);
    } finally {
      if (entry.watch !== watch) watch.cancel();
    }
    return entry.watch === watch;
  }
}
