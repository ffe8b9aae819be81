import type { Address } from "../../protocol/address";
import { type Cancel, type Clock, repeat } from "../../protocol/clock";
import type { Launchpad } from "../../protocol/coin";
import { Refusal } from "../../protocol/errors";
import { Signal } from "../../protocol/signal";
import type { AccountWatcher, Watch } from "../chain/account-watcher";
import type { Rpc } from "../chain/rpc";
import { loadMint, type Mint } from "../chain/tokens";
import { attempt, type Log } from "../log";
import type { Pool, PoolSite, Route } from "../venues/venue";

export interface PricedCoin {
  mint: Mint;
  launchpad: Launchpad | null;
  /** The last state seen. While the coin is migrating, that is its curve before it completed. */
  pool: Pool | null;
  status: "live" | "stale" | "migrating" | "unavailable";
  pricedAt: number | null;
}

export type TradableCoin = PricedCoin & { pool: Pool };

interface Entry {
  holders: number;
  wantedAt: number;
  mint?: Mint;
  launchpad: Launchpad | null;
  pool: Pool | null;
  /** Set while the watched accounts show a pool that trades. */
  watch?: Watch;
  migrating: boolean;
  frozenAt: number | null;
  locating?: Promise<void>;
  locatedAt: number;
}

const STALE_MS = 3_000;
const LINGER_MS = 60_000;
const RETRY_MS = { soon: 1_000, unsupported: 60_000 };

/** Follows the accounts of the coins that are held or about to be traded. Every order is quoted from here. */
export class Prices {
  /** Carries the mint. */
  readonly changed = new Signal<Address>();
  private readonly entries = new Map<Address, Entry>();

  constructor(
    private readonly routes: readonly Route[],
    private readonly rpc: Rpc,
    private readonly watcher: AccountWatcher,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  start(): Cancel {
    return repeat(this.clock, RETRY_MS.soon, () => this.tend());
  }

  /** Keeps the price current until it is released. */
  hold(address: Address): Cancel {
    const entry = this.entry(address);
    entry.holders++;
    if (!entry.watch) void attempt(this.log, "find a coin's pool", this.locate(address, entry));
    return () => {
      entry.holders--;
      entry.wantedAt = this.clock.now();
    };
  }

  peek(address: Address): PricedCoin | undefined {
    const entry = this.entries.get(address);
    if (!entry?.mint) return undefined;
    const { mint, launchpad, pool, watch, migrating, frozenAt } = entry;
    if (!watch) return { mint, launchpad, pool, status: migrating ? "migrating" : "unavailable", pricedAt: frozenAt };
    const pricedAt = watch.currentAt();
    return { mint, launchpad, pool, status: this.clock.now() - pricedAt > STALE_MS ? "stale" : "live", pricedAt };
  }

  /** Reads from the node only if the price is not already current. */
  async current(address: Address): Promise<PricedCoin> {
    const entry = this.entry(address);
    if (!entry.watch) await this.locate(address, entry);
    else if (this.peek(address)?.status === "stale") await entry.watch.refresh();
    const coin = this.peek(address);
    if (!coin) throw new Refusal("chain.unavailable", "The coin's price could not be read.");
    return coin;
  }

  async tradable(address: Address): Promise<TradableCoin> {
    await this.current(address);
    return this.requireTradable(address);
  }

  /** The state at this instant, for quoting after any wait. */
  requireTradable(address: Address): TradableCoin {
    const coin = this.peek(address);
    if (coin?.status === "live" && coin.pool) return coin as TradableCoin;
    if (coin?.status === "migrating") {
      throw new Refusal("coin.migrating", "This coin is moving from its curve to a pool. Try again in a few seconds.");
    }
    if (coin?.status === "unavailable") throw new Refusal("coin.unsupported", "No supported venue trades this coin.");
    throw new Refusal("chain.unavailable", "The coin's price is out of date, and the Solana node has no newer one.");
  }

  /** Looks for a coin's new pool now, rather than at the next retry. */
  noteMigration(address: Address): void {
    const entry = this.entries.get(address);
    if (entry?.migrating) void attempt(this.log, "find a coin's pool", this.locate(address, entry));
  }

  /** Takes a launch or a migration as a pointer to the coin's pool. */
  notePool(address: Address, _pool: Address): void {
    this.noteMigration(address);
  }

  private entry(address: Address): Entry {
    const blank = {
      holders: 0,
      wantedAt: 0,
      launchpad: null,
      pool: null,
      migrating: false,
      frozenAt: null,
      locatedAt: 0,
    };
    const entry = this.entries.get(address) ?? blank;
    entry.wantedAt = this.clock.now();
    this.entries.set(address, entry);
    return entry;
  }

  private tend(): void {
    const now = this.clock.now();
    for (const [address, entry] of this.entries) {
      if (entry.locating) continue;
      if (entry.holders === 0 && now - entry.wantedAt > LINGER_MS) {
        entry.watch?.cancel();
        this.entries.delete(address);
      } else if (
        !entry.watch &&
        (entry.migrating || (entry.holders > 0 && now - entry.locatedAt > RETRY_MS.unsupported))
      ) {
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
    const mint = (entry.mint ??= await loadMint(this.rpc, address));
    const sites = await Promise.all(this.routes.map((route) => route.locate(mint))).catch((error: unknown) => {
      if (error instanceof Refusal && error.code === "coin.unsupported") entry.locatedAt = this.clock.now();
      throw error;
    });
    const found = sites.filter((site) => site !== null);
    // A graduated coin has both a curve and a pool, and routes list the curve first.
    for (const site of found.toReversed()) if (await this.follow(address, entry, site)) break;
    entry.launchpad = found[0]?.launchpad ?? entry.launchpad;
    entry.migrating = !entry.watch && (found.length > 0 || entry.migrating);
    entry.locatedAt = this.clock.now();
  }

  private async follow(address: Address, entry: Entry, site: PoolSite): Promise<boolean> {
    const watch = this.watcher.watch(
      site.accounts,
      (accounts) => {
        const pool = site.read(accounts);
        if (pool) Object.assign(entry, { pool, watch, migrating: false });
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
      await watch.refresh();
    } finally {
      if (entry.watch !== watch) watch.cancel();
    }
    return entry.watch === watch;
  }
}
