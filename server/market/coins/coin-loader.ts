import { LRUCache } from "lru-cache";
import type { Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { venueTraits } from "../../../protocol/market/venue-traits";
import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { loadMint, type Mint } from "../../chain/tokens";
import type { ImageLinks } from "../../media/image-links";
import { venueById } from "../../venues";
import type { MarketEvent } from "../../venues/venue";
import type { RequestBudget, Urgency } from "../feed/request-budget";
import type { PostLinks } from "../links/post-links";
import type { PricedCoin, Prices } from "../prices/prices";
import { takeHolderSnapshot } from "../risk/holder-snapshot";
import { traitsOf } from "../risk/mint-traits";
import type { CoinHistory, Demand } from "./coin-history";
import { type CoinState, newCoin, wholeTally } from "./coin-state";
import type { CoinStore } from "./coin-store";
import type { ObservedTransaction } from "../feed/market-feed";
import type { MetadataReader } from "./metadata";

interface Parts {
  coinStore: CoinStore;
  history: CoinHistory;
  prices: Prices;
  budget: RequestBudget;
  metadata: MetadataReader;
  links: PostLinks;
  images: ImageLinks;
  clock: Clock;
}

/** In requests: finding a coin's pool asks each venue in turn. */
const LOCATING_COST = 6;

/** Reads from the chain what the feed does not report about a coin. */
export class CoinLoader {
  /** Live transactions that arrive while a coin's history is being read. */
  private readonly catchingUp = new Map<Address, ObservedTransaction[]>();
  private readonly launchesRead = new LRUCache<string, true>({ max: 1_000 });

  constructor(private readonly parts: Parts) {}

  noteLive({ kind, mint }: MarketEvent, observed: ObservedTransaction): void {
    if (kind === "create") this.launchesRead.set(observed.signature, true);
    this.catchingUp.get(mint)?.push(observed);
  }

  isCatchingUp({ mint }: CoinState): boolean {
    return this.catchingUp.has(mint);
  }

  async find(address: Address, urgency: Urgency): Promise<CoinState> {
    const priced = await this.priceOf(address, urgency);
    if (priced.status === "unavailable") throw new Refusal("coin.unsupported", "No supported venue trades this coin.");
    const coin = this.obtain(priced.mint, priced.site?.quoteMint ?? WRAPPED_SOL);
    this.takePrice(coin, priced);
    return coin;
  }

  async addRecentLaunches(): Promise<void> {
    const { coinStore, history } = this.parts;
    for (const observed of await history.recentLaunches((signature) => !this.launchesRead.has(signature))) {
      this.launchesRead.set(observed.signature, true);
      for (const { kind, mint } of observed.events) {
        if (kind !== "create" || coinStore.get(mint)) continue;
        coinStore.apply(observed, mint);
        const coin = coinStore.get(mint);
        // Its opening figures are out of date by now.
        if (coin) coinStore.markGap(Object.assign(coin, { price: null, pricedAt: 0, progress: null, tally: null }));
      }
    }
  }

  /** Fills the coin's gap, or reads its whole history if it has no totals to add to. False if that is too long. */
  async catchUp(coin: CoinState, demand: Demand): Promise<boolean> {
    const { coinStore, history } = this.parts;
    const { mint, coverage } = coin;
    const { gapsOpened } = coverage;
    const fromSlot = coin.tally && coverage.fillable ? (coverage.gapFrom ?? 0) : 0;
    const live: ObservedTransaction[] = [];
    this.catchingUp.set(mint, live);
    const past = await history
      .since(coin, fromSlot, (signature) => fromSlot === 0 || !coverage.has(signature), demand)
      .finally(() => this.catchingUp.delete(mint));
    if (!past || coinStore.get(mint) !== coin) return false;

    if (fromSlot === 0) {
      const [opening] = past.flatMap((observed) =>
        observed.events.flatMap((event) => (event.kind === "create" && event.mint === mint ? { event, observed } : [])),
      );
      if (!opening) return false;
      coinStore.reopen(coin, opening.event, opening.observed);
    } else if (!coverage.fillable) return true;
    coin.chartData.dropUntraded();
    for (const observed of [...past, ...live]) {
      coinStore.apply(observed, mint);
      for (const event of observed.events) {
        if (event.kind !== "trade" && event.mint === mint) this.parts.prices.notePool(mint, event.pool);
      }
    }
    if (coverage.gapsOpened !== gapsOpened) coinStore.markGap(coin, fromSlot);
    // If the totals were restarted meanwhile, they may have a gap of their own, which must stay open.
    else if (coin.coverage === coverage || coin.coverage.gapFrom === null) {
      coin.coverage.gapFrom = null;
      coin.wasWhole = true;
      coin.holderSnapshot = null;
      coin.chartData.gaps = [];
      coin.tally?.holders.settle();
      coinStore.touch(coin);
    }
    return true;
  }

  async readMint(coin: CoinState, urgency: Urgency): Promise<void> {
    const mint = await loadMint(this.parts.budget.rpc[urgency], coin.mint);
    Object.assign(coin, { traits: traitsOf(mint), supply: Number(mint.supply), decimals: mint.decimals });
    this.parts.coinStore.touch(coin);
  }

  async readHolders(coin: CoinState, urgency: Urgency): Promise<void> {
    await takeHolderSnapshot(coin, this.parts.budget.rpc[urgency]);
    this.parts.coinStore.touch(coin);
  }

  async readPrice(coin: CoinState, urgency: Urgency): Promise<void> {
    this.takePrice(coin, await this.priceOf(coin.mint, urgency));
  }

  async readMetadata(coin: CoinState): Promise<void> {
    const { coinStore, metadata, links, images } = this.parts;
    const found = coin.uri ? await metadata.read(coin.uri) : null;
    if (!found) return;
    coin.image = images.linkTo(found.image);
    coin.claims = { description: found.description, links: found.links };
    for (const postId of found.citedPostIds) links.cite(postId, coin.mint);
    coinStore.touch(coin);
  }

  /** Applies a reading of the coin's accounts, without overriding what its trades have already shown. */
  takePrice(coin: CoinState, { pool, site, status, launchpad }: PricedCoin): void {
    const { coinStore, clock } = this.parts;
    coin.launchpad ??= launchpad;
    if (pool) {
      coin.pool = pool;
      coin.mayhem ||= pool.mayhem ?? false;
      // Outside pump the creator role can be transferred, so a creator known from the launch is kept.
      if (pool.creator && (coin.creator === null || launchpad === "pump")) coinStore.identify(coin, pool.creator);
      if (site && venueById(pool.venue)?.stage === "pool") coin.site = site;
    }
    const inItsQuote = coin.quoteMint === WRAPPED_SOL || (site !== undefined && venueTraits(pool?.venue).readable);
    if (!inItsQuote || (wholeTally(coin) && coin.price !== null)) return;
    if (status === "migrating") Object.assign(coin, { stage: "migrating", progress: 1 });
    else if (pool && status !== "unavailable") {
      const venue = venueById(pool.venue);
      if (venue) coinStore.notePool(pool.address, coin);
      else {
        // A coin that only an aggregator prices has no trades for us to draw.
        const time = Math.floor(clock.now() / 1_000);
        coin.chartData.addPrice({ time, slot: coin.priceSlot, price: pool.price, volume: 0 });
      }
      if (venue) coin[venue.stage === "pool" ? "mainPool" : "curve"] = pool.address;
      if (status === "live") coin.pricedAt = clock.monotonic();
      const stage = venue?.stage === "curve" ? "curve" : "graduated";
      Object.assign(coin, {
        stage,
        venue: pool.venue,
        price: pool.price,
        liquidity: pool.liquidity ?? null,
        // An aggregator does not say whether the coin is on a curve.
        progress: venue ? (stage === "curve" ? pool.progress : 1) : coin.progress === 1 ? 1 : null,
      });
    }
    coinStore.touch(coin);
  }

  private async priceOf(mint: Address, urgency: Urgency): Promise<PricedCoin> {
    const { prices, budget } = this.parts;
    if (!prices.peek(mint)) await budget.admit(urgency, LOCATING_COST);
    // Only a coin that may be traded next is subscribed on the socket that positions depend on.
    const priced = await prices.current(mint, urgency === "asked" ? undefined : 0);
    const { site } = priced;
    if (!site?.quoteMint || site.quoteMint === WRAPPED_SOL) return priced;
    // Orders need this coin's price in SOL, but its trades and its chart are in its own quote asset.
    const { slot, value } = await budget.rpc[urgency].accounts(site.accounts);
    const pool = site.read(value, slot);
    return { ...priced, pool, status: pool ? "live" : "migrating" };
  }

  private obtain(mint: Mint, quoteMint: Address): CoinState {
    const { coinStore, clock } = this.parts;
    const known = coinStore.get(mint.address);
    if (known) return known;
    const label = mint.label ?? { name: "", symbol: "", uri: "" };
    const facts = {
      mint: mint.address,
      launchpad: null,
      quoteMint,
      supply: Number(mint.supply),
      decimals: mint.decimals,
    };
    const coin = { ...newCoin({ ...label, ...facts }, clock), traits: traitsOf(mint) };
    coinStore.add(coin);
    return coin;
  }
}
