import { LRUCache } from "lru-cache";
import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Signal } from "../../../protocol/base/signal";
import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { growingTo } from "../../base/cache-limit";
import { attempt, type Log } from "../../base/log";
import type { Mint } from "../../chain/tokens";
import { meansNoVenue } from "../../venues/find-accounts";
import type { Jupiter } from "../../venues/jupiter/client";
import { inLamports } from "../../venues/jupiter/polled-pool";
import { Polls } from "../../venues/jupiter/polls";
import { QuoteRates } from "../../venues/jupiter/quote-rates";
import { type PricedCoin, type Prices, requireLive, type TradableCoin, type SnapshotSource } from "./prices";
import type { VenuePrices } from "./venue-prices";

const TICK_MS = 500;
/** How long a search that found no venue is not repeated. `VenuePrices` goes on searching for a held coin. */
const MISS_CACHED_MS = 30_000;
const SEARCH_AGAIN_MS = 10_000;
const UNROUTED_KEPT = 20_000;

/**
 * The prices of our own venues, and Jupiter's for a coin that none of them trades. A coin on a venue of ours that is
 * not quoted in SOL is in between: its own accounts price it, and Jupiter prices the quote asset.
 */
export class FallbackPrices implements Prices {
  readonly changed: Signal<Address>;
  private readonly polls: Polls;
  private readonly rates: QuoteRates;
  /** When each coin was last found to be on no venue of ours. A search that failed does not count. */
  private readonly unroutedAt = new LRUCache<Address, number>(growingTo(UNROUTED_KEPT));
  private readonly held = new Map<Address, { holders: number; searchAt: number; fresh?: boolean }>();

  constructor(
    private readonly venues: VenuePrices,
    jupiter: Jupiter,
    private readonly around: { clock: Clock; log: Log },
  ) {
    this.changed = venues.changed;
    this.polls = new Polls(jupiter, around.clock, around.log);
    this.rates = new QuoteRates(jupiter, around.clock, around.log);
  }

  start(): Cancel {
    return together(
      this.venues.start(),
      this.polls.changed.listen((mint) => this.changed.emit(mint)),
      this.rates.changed.listen(() => {
        for (const mint of this.held.keys()) if (this.venues.assetOf(mint)) this.changed.emit(mint);
      }),
      repeat(this.around.clock, TICK_MS, () => this.pollHeld()),
    );
  }

  hold(address: Address): Cancel {
    const entry = this.held.get(address) ?? { holders: 0, searchAt: 0 };
    entry.holders++;
    this.held.set(address, entry);
    return together(this.venues.hold(address), () => {
      if (--entry.holders === 0) this.held.delete(address);
    });
  }

  /** A polled price counts as live only while it is recent. */
  peek(address: Address): PricedCoin | undefined {
    const coin = this.converted(address) ?? this.venues.peek(address);
    if (coin?.status !== "unavailable") return coin;
    const { pool = null, pricedAt = null, fresh = false } = this.polls.read(address) ?? {};
    // A received token with no price is most likely junk. It stays unavailable, so a panic does not try to sell it.
    if (!pool && !this.polls.isBought(address)) return coin;
    return { ...coin, pool, pricedAt, status: fresh ? "live" : "stale" };
  }

  async current(address: Address, keepMs?: number): Promise<PricedCoin> {
    const found = await this.search(address, keepMs);
    if (found.status !== "unavailable") return found;
    const asset = this.venues.assetOf(address);
    if (asset && !this.rates.read(asset)?.fresh) await this.rates.poll([asset], "prices");
    if (!this.converted(address)) await this.polls.pollNow(found.mint);
    const coin = this.peek(address) ?? found;
    // Jupiter can swap many coins that it has no price for. Calling such a coin stale lets an order try it.
    return coin.status === "unavailable" && this.knownUnrouted(address) ? { ...coin, status: "stale" } : coin;
  }

  async tradable(address: Address): Promise<TradableCoin> {
    await this.current(address);
    return this.requireTradable(address);
  }

  requireTradable(address: Address): TradableCoin {
    if (this.knownUnrouted(address) && this.peek(address)?.status !== "live") {
      throw new Refusal("chain.unavailable", "Jupiter has given no recent price for this coin.");
    }
    return requireLive(this.peek(address));
  }

  notePool(address: Address, pool: Address): void {
    this.venues.notePool(address, pool);
  }

  drawOn(source: SnapshotSource): void {
    this.venues.drawOn(source);
  }

  warmUp(): Promise<unknown> {
    return this.venues.warmUp();
  }

  noteHolding(...holding: Parameters<Polls["noteHolding"]>): void {
    this.polls.noteHolding(...holding);
  }

  /** The coin's mint if only Jupiter can swap it, and otherwise undefined. */
  async unrouted(address: Address): Promise<Mint | undefined> {
    if (!this.venues.isLocated(address)) await this.search(address);
    return this.knownUnrouted(address);
  }

  /** A coin that is not quoted in SOL. Undefined if Jupiter has no price for its asset: the coin is then polled. */
  private converted(address: Address): PricedCoin | undefined {
    const asset = this.venues.assetOf(address);
    const coin = asset && this.venues.asQuoted(address);
    if (!coin || coin.status === "unavailable") return undefined;
    const rate = this.rates.read(asset);
    if (!rate?.fresh && coin.status !== "migrating" && this.rates.isUnpriced(asset)) return undefined;
    const status = coin.status === "live" && !rate?.fresh ? "stale" : coin.status;
    return { ...coin, status, pool: rate && coin.pool ? inLamports(coin.pool, rate.price) : null };
  }

  private knownUnrouted(address: Address): Mint | undefined {
    const coin = this.venues.asQuoted(address);
    if (this.venues.assetOf(address)) return coin?.status === "migrating" ? undefined : coin?.mint;
    return coin?.status === "unavailable" && this.unroutedAt.has(address) ? coin.mint : undefined;
  }

  /** The coin as our own venues see it. */
  private async search(address: Address, keepMs?: number): Promise<PricedCoin> {
    const { clock } = this.around;
    const cached =
      this.held.has(address) || clock.monotonic() - (this.unroutedAt.get(address) ?? -Infinity) < MISS_CACHED_MS;
    const known = cached && !this.venues.isLocated(address) && this.knownUnrouted(address);
    if (!known) {
      await this.venues.current(address, keepMs).catch((error: unknown) => {
        if (!meansNoVenue(error) || !this.venues.peek(address)) throw error;
      });
    }
    const coin = this.venues.peek(address);
    if (!coin) throw new Refusal("chain.unavailable", "The coin's price could not be read.");
    if (coin.status !== "unavailable" || address === WRAPPED_SOL) this.unroutedAt.delete(address);
    else if (!known) this.unroutedAt.set(address, clock.monotonic());
    return coin;
  }

  private pollHeld(): void {
    const { clock, log } = this.around;
    const polled: Mint[] = [];
    const assets = new Set<Mint>();
    for (const [address, entry] of this.held) {
      const asset = this.venues.assetOf(address);
      if (asset) assets.add(asset);
      const mint = this.knownUnrouted(address);
      if (mint) {
        if (!this.converted(address)) polled.push(mint);
        // Nothing else announces that a polled price has gone stale.
        const was = entry.fresh;
        const fresh = this.peek(address)?.status === "live";
        entry.fresh = fresh;
        if (was && !fresh) this.changed.emit(address);
      } else if (
        address !== WRAPPED_SOL &&
        this.venues.asQuoted(address)?.status === "unavailable" &&
        clock.monotonic() >= entry.searchAt
      ) {
        entry.searchAt = clock.monotonic() + SEARCH_AGAIN_MS;
        void attempt(log, "find a coin's pool", this.search(address));
      }
    }
    void this.rates.poll([...assets], "rates");
    this.polls.poll(polled);
  }
}
