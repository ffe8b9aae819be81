import type { Address } from "../../protocol/address";
import { type Cancel, type Clock, repeat, together } from "../../protocol/clock";
import { RecentMap } from "../../protocol/recent-map";
import { attempt, type Log } from "../log";
import { isoTime } from "../store/database";
import type { MarketEvent } from "../venues/venue";
import type { Attention } from "./attention";
import type { CoinBook, Sighting } from "./coin-book";
import type { CoinLoader } from "./coin-loader";
import type { CoinState } from "./coin-state";
import type { MarketFeed } from "./market-feed";
import type { Prices } from "./prices";
import type { Urgency } from "./request-budget";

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
const ADOPT_AGAIN_MS = 60_000;
/** Each of the feed's subscriptions reports its own resumption. */
const SETTLE_MS = 100;

/** Keeps the coin book true: live events, what was missed, and what creators attached to their coins. */
export class Market {
  private readonly adoptedAt = new RecentMap<Address, number>(2_000);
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

  private take(sighting: Sighting): void {
    const { book, feed, loader, prices } = this.parts;
    book.apply(sighting);
    for (const event of sighting.events) {
      const coin = book.get(event.mint);
      if (!coin) {
        this.adopt(event, sighting);
        continue;
      }
      loader.noteLive(event.mint, sighting);
      if (event.kind === "trade") continue;
      prices.notePool(event.mint, event.pool);
      // Until someone follows it, its trades go unseen.
      if (event.kind === "create" && !feed.covers(event.venue)) book.markGap(coin);
    }
  }

  private adopt(event: MarketEvent, sighting: Sighting): void {
    const { loader, prices, clock, log } = this.parts;
    if (event.kind === "create" || (event.kind === "trade" && (event.progress ?? 0) < GRADUATING_FROM)) return;
    if (event.kind === "migrate") prices.notePool(event.mint, event.pool);
    else if (clock.now() - (this.adoptedAt.get(event.mint) ?? -Infinity) < ADOPT_AGAIN_MS) return;
    this.adoptedAt.set(event.mint, clock.now());
    void attempt(log, "read a graduating coin", loader.adopt(event, sighting));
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
