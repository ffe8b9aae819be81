import { type Cancel, type Clock, repeat, together } from "../../protocol/base/clock";
import type { Address } from "../../protocol/solana/address";
import { attempt, type Log } from "../base/log";
import { isoTime } from "../store/database";
import type { CoinLoader } from "./coins/coin-loader";
import type { Attention } from "./coins/coin-refresher";
import type { CoinState } from "./coins/coin-state";
import type { CoinBook, Sighting } from "./coins/coin-store";
import type { MarketFeed } from "./feed/market-feed";
import type { Urgency } from "./feed/request-budget";
import type { Prices } from "./prices/prices";

interface Parts {
  book: CoinBook;
  feed: MarketFeed;
  loader: CoinLoader;
  attention: Attention;
  prices: Prices;
  clock: Clock;
  log: Log;
}

/** From this share of its curve onwards, a coin counts as graduating. */
export const GRADUATING_FROM = 0.5;
const GAP_SHOWN_MS = 10 * 60_000;
const SWEEP_MS = 10_000;
/** Each of the feed's subscriptions reports its own resumption. */
const SETTLE_MS = 100;

/** Keeps the coin book true: live events, what was missed, and what creators attached to their coins. */
export class Market {
  private gapEndedAt: number | null = null;
  private cancelLaunchReading: Cancel | undefined;

  constructor(private readonly parts: Parts) {}

  get recentGapAt(): string | null {
    return this.gapEndedAt !== null && this.parts.clock.now() - this.gapEndedAt < GAP_SHOWN_MS
      ? isoTime(this.gapEndedAt)
      : null;
  }

  start(): Cancel {
    const { book, feed, loader, prices, clock, log } = this.parts;
    return together(
      feed.sighted.listen((sighting) => this.take(sighting)),
      feed.resumed.listen(({ again }) => {
        if (again) this.gapEndedAt = clock.now();
        this.resume();
      }),
      feed.interrupted.listen((venue) => {
        for (const coin of book.all()) if (coin.venue === venue) book.markGap(Object.assign(coin, { heard: false }));
      }),
      feed.missed.listen(({ mint, slot }) => {
        const coin = book.get(mint);
        if (coin) book.markGap(coin, slot);
      }),
      book.added.listen((coin) => void attempt(log, "read a coin's metadata", loader.readMetadata(coin))),
      prices.changed.listen((mint) => this.reprice(mint)),
      repeat(clock, SWEEP_MS, () => book.sweep()),
      feed.start(),
      () => this.cancelLaunchReading?.(),
    );
  }

  /** A coin that the feed has not mentioned is read from the chain. */
  async find(address: Address, urgency: Urgency = "asked"): Promise<CoinState> {
    const coin = this.parts.book.get(address) ?? (await this.parts.loader.find(address, urgency));
    this.parts.attention.want(coin, "held");
    return coin;
  }

  /** Takes a transaction that has just happened. */
  take(sighting: Sighting): void {
    const { book, feed, loader, prices } = this.parts;
    book.apply(sighting);
    for (const event of sighting.events) {
      if (event.kind !== "trade") prices.notePool(event.mint, event.pool);
      const coin = book.get(event.mint);
      if (!coin) continue;
      loader.noteLive(event, sighting);
      const covered = feed.covers(event.venue);
      if (covered) coin.heard = true;
      if (event.kind !== "create") continue;
      if (covered) coin.wasWhole = true;
      // Until someone follows it, its trades go unseen.
      else book.markGap(coin);
    }
  }

  private resume(): void {
    const { book, loader, clock, log } = this.parts;
    for (const coin of book.all()) book.markGap(coin);
    this.cancelLaunchReading?.();
    this.cancelLaunchReading = clock.after(
      SETTLE_MS,
      () => void attempt(log, "read recent launches", loader.addRecentLaunches()),
    );
  }

  private reprice(mint: Address): void {
    const { book, prices, loader, attention } = this.parts;
    const [coin, priced] = [book.get(mint), prices.peek(mint)];
    if (!coin || !priced) return;
    loader.takePrice(coin, priced);
    attention.want(coin, "held");
  }
}
