import { type Cancel, type Clock, repeat, together } from "../../protocol/base/clock";
import type { Address } from "../../protocol/solana/address";
import { attempt, type Log } from "../base/log";
import { isoTime } from "../store/database";
import type { CoinLoader } from "./coins/coin-loader";
import type { CoinRefresher } from "./coins/coin-refresher";
import type { CoinState } from "./coins/coin-state";
import type { CoinStore } from "./coins/coin-store";
import type { MarketFeed, ObservedTransaction } from "./feed/market-feed";
import type { Urgency } from "./feed/request-budget";
import type { Prices } from "./prices/prices";
import { Signal } from "../../protocol/base/signal";

interface Parts {
  coinStore: CoinStore;
  feed: MarketFeed;
  loader: CoinLoader;
  refresher: CoinRefresher;
  prices: Prices;
  sidePrices: Pick<Prices, "notePool">;
  clock: Clock;
  log: Log;
}

/** From this share of its curve onwards, a coin counts as graduating. */
export const GRADUATING_FROM = 0.5;
const GAP_SHOWN_MS = 10 * 60_000;
const SWEEP_MS = 10_000;
/** Each of the feed's subscriptions reports its own resumption. */
const SETTLE_MS = 100;

/** Keeps the coin store up to date with live events, missed events and creators' metadata. */
export class Market {
  /** A transaction that has just happened, once the coin store has taken it in. */
  readonly happened = new Signal<ObservedTransaction>();
  private gapEndedAt: number | null = null;
  private cancelLaunchReading: Cancel | undefined;

  constructor(private readonly parts: Parts) {}

  get recentGapAt(): string | null {
    return this.gapEndedAt !== null && this.parts.clock.now() - this.gapEndedAt < GAP_SHOWN_MS
      ? isoTime(this.gapEndedAt)
      : null;
  }

  start(): Cancel {
    const { coinStore, feed, loader, prices, clock, log } = this.parts;
    return together(
      feed.observed.listen((observed) => this.take(observed)),
      feed.resumed.listen(({ again }) => {
        if (again) this.gapEndedAt = clock.now();
        this.resume();
      }),
      feed.interrupted.listen((venue) => {
        for (const coin of coinStore.all())
          if (coin.venue === venue) coinStore.markGap(Object.assign(coin, { heard: false }));
      }),
      feed.missed.listen(({ mint, slot }) => {
        const coin = coinStore.get(mint);
        if (coin) coinStore.markGap(coin, slot);
      }),
      coinStore.added.listen((coin) => void attempt(log, "read a coin's metadata", loader.readMetadata(coin))),
      prices.changed.listen((mint) => this.reprice(mint)),
      repeat(clock, SWEEP_MS, () => coinStore.sweep()),
      feed.start(),
      () => this.cancelLaunchReading?.(),
    );
  }

  /** A coin that the feed has not mentioned is read from the chain. */
  async find(address: Address, urgency: Urgency = "asked"): Promise<CoinState> {
    const coin = this.parts.coinStore.get(address) ?? (await this.parts.loader.find(address, urgency));
    this.parts.refresher.want(coin, "held");
    return coin;
  }

  /** Takes a transaction that has just happened. */
  take(observed: ObservedTransaction): void {
    const { coinStore, feed, loader, prices, sidePrices } = this.parts;
    coinStore.apply(observed);
    for (const event of observed.events) {
      if (event.kind !== "trade") prices.notePool(event.mint, event.pool);
      if (event.kind === "migrate") sidePrices.notePool(event.mint, event.pool);
      const coin = coinStore.get(event.mint);
      if (!coin) continue;
      loader.noteLive(event, observed);
      const covered = feed.covers(event.venue);
      if (covered) coin.heard = true;
      if (event.kind !== "create") continue;
      if (covered) coin.wasWhole = true;
      // The coin's trades are missed until someone follows it.
      else coinStore.markGap(coin);
    }
    this.happened.emit(observed);
  }

  private resume(): void {
    const { coinStore, loader, clock, log } = this.parts;
    for (const coin of coinStore.all()) coinStore.markGap(coin);
    this.cancelLaunchReading?.();
    this.cancelLaunchReading = clock.after(
      SETTLE_MS,
      () => void attempt(log, "read recent launches", loader.addRecentLaunches()),
    );
  }

  private reprice(mint: Address): void {
    const { coinStore, prices, loader, refresher } = this.parts;
    const coin = coinStore.get(mint);
    const priced = prices.peek(mint);
    if (!coin || !priced) return;
    loader.takePrice(coin, priced);
    refresher.want(coin, "held");
  }
}
