import type { Address } from "../../protocol/address";
import type { Cancel, Clock } from "../../protocol/clock";
import { Refusal } from "../../protocol/errors";
import { WRAPPED_SOL } from "../../protocol/programs";
import { RecentMap } from "../../protocol/recent-map";
import { attempt, type Log } from "../log";
import type { ImageLinks } from "../media/image-links";
import type { CoinBook, CoinState, Sighting } from "./coin-book";
import type { CoinHistory } from "./coin-history";
import type { MarketFeed } from "./market-feed";
import type { MetadataReader } from "./metadata";
import type { PostLinks } from "./post-links";
import type { Prices } from "./prices";

interface Parts {
  book: CoinBook;
  feed: MarketFeed;
  history: CoinHistory;
  prices: Prices;
  metadata: MetadataReader;
  links: PostLinks;
  images: ImageLinks;
  clock: Clock;
  log: Log;
}

const HISTORY_RETRY_MS = 5 * 60_000;

/** Keeps the coin book true: live events, what was missed, and what creators attached to their coins. */
export class Market {
  /** Live sightings that arrive while a coin's history is being read. */
  private readonly catchingUp = new Map<Address, Sighting[]>();
  private readonly historyAskedAt = new RecentMap<Address, number>(5_000);

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { book, feed, log } = this.parts;
    feed.sighted.listen((sighting) => this.take(sighting));
    feed.resumed.listen(() => {
      this.historyAskedAt.clear();
      book.dropTallies();
      void attempt(log, "read recent launches", this.addRecentLaunches());
    });
    book.added.listen((coin) => void attempt(log, "read a coin's metadata", this.describe(coin)));
    return feed.start();
  }

  /** A coin that the feed has not mentioned is read from the chain. */
  async find(address: Address): Promise<CoinState> {
    const { book, prices } = this.parts;
    const known = book.get(address);
    if (known) return known;
    const { mint, launchpad } = await prices.current(address);
    if (!launchpad) throw new Refusal("coin.unsupported", "No supported venue trades this coin.");
    const coin = book.get(address) ?? {
      mint: address,
      ...(mint.label ?? { name: "", symbol: "", uri: "" }),
      launchpad,
      quoteMint: WRAPPED_SOL,
      supply: Number(mint.supply),
      createdAt: null,
      image: null,
      stage: "curve",
      price: null,
      progress: null,
      tally: null,
      version: 0,
    };
    if (!book.get(address)) book.add(coin);
    await this.reprice(coin);
    return coin;
  }

  /** Someone is looking at the coin, so it is worth the requests to complete its figures. */
  attendTo(coin: CoinState): void {
    const { book, clock, log } = this.parts;
    book.keep(coin);
    const askedAt = this.historyAskedAt.get(coin.mint) ?? -Infinity;
    if (coin.tally || this.catchingUp.has(coin.mint) || clock.now() - askedAt < HISTORY_RETRY_MS) return;
    this.historyAskedAt.set(coin.mint, clock.now());
    void attempt(log, "read a coin's history", this.catchUp(coin));
  }

  private take(sighting: Sighting): void {
    const { book, prices, clock } = this.parts;
    for (const event of sighting.events) {
      book.apply(event, sighting.slot, clock.now());
      const missed = this.catchingUp.get(event.mint);
      if (missed && missed.at(-1) !== sighting) missed.push(sighting);
      if (event.kind === "migrate") prices.noteMigration(event.mint);
    }
  }

  private async addRecentLaunches(): Promise<void> {
    const { book, history, clock } = this.parts;
    for (const { slot, events } of await history.recentLaunches()) {
      for (const event of events) {
        if (event.kind !== "create" || book.get(event.mint)) continue;
        book.apply(event, slot, clock.now());
        // Its opening figures are out of date by now.
        Object.assign(book.get(event.mint) ?? {}, { tally: null, price: null, progress: null });
      }
    }
  }

  private async catchUp(coin: CoinState): Promise<void> {
    const { book, history, clock } = this.parts;
    const live: Sighting[] = [];
    this.catchingUp.set(coin.mint, live);
    const past = await history.of(coin.mint).finally(() => this.catchingUp.delete(coin.mint));
    if (!past) return this.reprice(coin);
    const counted = new Set(past.map(({ signature }) => signature));
    for (const { slot, events } of [...past, ...live.filter(({ signature }) => !counted.has(signature))]) {
      for (const event of events) if (event.mint === coin.mint) book.apply(event, slot, coin.createdAt ?? clock.now());
    }
  }

  private async reprice(coin: CoinState): Promise<void> {
    const { book, prices } = this.parts;
    const { pool, status } = await prices.current(coin.mint);
    if (pool) book.notePool(pool.address, { baseMint: coin.mint, quoteMint: WRAPPED_SOL });
    coin.price = pool?.price ?? coin.price;
    coin.stage = status === "migrating" ? "migrating" : pool?.progress === null ? "graduated" : "curve";
    coin.progress = coin.stage === "curve" ? (pool?.progress ?? null) : 1;
    book.touch(coin);
  }

  private async describe(coin: CoinState): Promise<void> {
    const { book, metadata, links, images } = this.parts;
    const found = coin.uri ? await metadata.read(coin.uri) : null;
    if (!found) return;
    coin.image = images.linkTo(found.image);
    for (const postId of found.citedPostIds) links.cite(postId, coin.mint);
    book.touch(coin);
  }
}
