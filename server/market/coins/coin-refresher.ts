import { backOffMs } from "../../../protocol/base/back-off";
import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { obtain } from "../../../protocol/base/obtain";
import { venueTraits } from "../../../protocol/market/venue-traits";
import { MINUTE_MS } from "../../base/durations";
import { attempt, type Log } from "../../base/log";
import type { NodeBudget } from "../../chain/budget/node-budget";
import { venueById } from "../../venues";
import type { MarketFeed } from "../feed/market-feed";
import type { Viewers } from "../feed/viewers";
import type { Prices } from "../prices/prices";
import type { CoinLoader } from "./coin-loader";
import { type CoinState, launchDescribesMint, wholeTally } from "./coin-state";
import type { CoinStore } from "./coin-store";

interface Parts {
  coinStore: CoinStore;
  feed: MarketFeed;
  loader: CoinLoader;
  prices: Prices;
  viewers: Viewers;
  nodeBudget: NodeBudget;
  clock: Clock;
  log: Log;
}

type JobName = "mint" | "history" | "price" | "holders" | "transfers" | "metadata";

interface Interest {
  listedAt: number;
  askedAt: number;
  /** A rule, a recording or a search has asked about it. */
  judged?: boolean;
  /** Set while the feed follows the coin's own transactions. */
  unfollow?: Cancel;
  /** When each job last ended; Infinity while it runs. */
  doneAt: Partial<Record<JobName, number>>;
  /** The level of interest for which the coin's history proved too long to read. */
  tooLongFor?: "listed" | "asked";
  /** How many reads of its history have failed in a row. */
  failures: number;
  /** When its largest accounts were last read in place of its trades. */
  snapshotAt?: number;
  snapshotTried?: boolean;
}

const TEND_MS = 500;
/** A coin often comes back to the screen, and reading the trades that were missed costs more than hearing them. */
const LINGER_MS = 15_000;
const RELEASED_MS = 2_000;
const ASKED_MS = 3_000;
const MOST_FOLLOWED = 200;
/** How many jobs of each kind may run at once for coins that are only listed. */
const MOST_AT_ONCE = 4;
/** A coin this young skips the queue: it has missed only a few trades, and its figures matter most. */
const NEWBORN_MS = 10_000;
const HISTORY_RETRY_MS = { first: 1_000, most: 5 * MINUTE_MS };
const SNAPSHOT_MS = { renewed: 5 * MINUTE_MS, shown: 6 * MINUTE_MS };

/** Spends requests only on the coins that someone is looking at or holds, to complete their figures. */
export class CoinRefresher {
  private readonly interests = new WeakMap<CoinState, Interest>();
  private readonly wanted = new Set<CoinState>();
  private readonly running: Record<JobName, number> = {
    mint: 0,
    history: 0,
    price: 0,
    holders: 0,
    transfers: 0,
    metadata: 0,
  };
  private followed = 0;
  private stopped = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    return together(
      repeat(this.parts.clock, TEND_MS, () => this.tend()),
      () => {
        this.stopped = true;
        for (const coin of this.wanted) this.interestIn(coin).unfollow?.();
      },
    );
  }

  /**
   * "asked" is for the one coin under a cursor. A "judged" coin is read as a listed one is, always with its mint, but
   * nobody need be looking at the rest of the market. A held coin is only followed, and only while someone looks.
   */
  want(coin: CoinState, how: "listed" | "asked" | "judged" | "held"): void {
    const { coinStore, viewers, clock } = this.parts;
    const interest = this.interestIn(coin);
    const now = clock.monotonic();
    const before = this.wanted.has(coin) && this.demandFor(interest, now);
    if (how !== "held") interest.listedAt = now;
    if (how === "listed" || how === "asked") viewers.note();
    if (how === "asked") interest.askedAt = now;
    const firstJudged = how === "judged" && !interest.judged;
    interest.judged ||= firstJudged;
    coinStore.keep(coin);
    this.wanted.add(coin);
    if (firstJudged || before !== this.demandFor(interest, now)) this.review(coin);
  }

  /** For a coin that has left a list for good. It is followed just long enough for anything else to want it again. */
  release(coin: CoinState): void {
    const interest = this.interestIn(coin);
    interest.listedAt = Math.min(interest.listedAt, this.parts.clock.monotonic() - LINGER_MS + RELEASED_MS);
  }

  /** Whether its figures are incomplete, and are not about to be completed. */
  gaveUpOn(coin: CoinState): boolean {
    return this.isUnreadable(coin) || (this.triedInVain(coin) && !this.parts.loader.isCatchingUp(coin));
  }

  /**
   * Whether the coin's figures cannot be worked out from its trades, and its holders' accounts have been tried instead.
   */
  settledForAccounts(coin: CoinState): boolean {
    return this.isUnreadable(coin) || (this.triedInVain(coin) && this.interests.get(coin)?.snapshotTried === true);
  }

  /** Whether all that can be read about the coin has been. */
  isDoneWith(coin: CoinState): boolean {
    const running = Object.values(this.interestIn(coin).doneAt).includes(Infinity);
    return wholeTally(coin) ? coin.traits !== null || !running : this.gaveUpOn(coin) && !running;
  }

  private isUnreadable({ venue }: CoinState): boolean {
    return !venueTraits(venue).readable || !this.parts.nodeBudget.allows("figures");
  }

  private triedInVain(coin: CoinState): boolean {
    const interest = this.interests.get(coin);
    return interest !== undefined && (interest.tooLongFor !== undefined || interest.failures > 0);
  }

  private interestIn(coin: CoinState): Interest {
    return obtain(this.interests, coin, () => ({ listedAt: -Infinity, askedAt: -Infinity, doneAt: {}, failures: 0 }));
  }

  private demandFor({ askedAt, listedAt }: Interest, now = this.parts.clock.monotonic()): "asked" | "listed" | null {
    return now - askedAt < ASKED_MS ? "asked" : now - listedAt < LINGER_MS ? "listed" : null;
  }

  private tend(): void {
    for (const coin of this.wanted) this.review(coin);
  }

  private review(coin: CoinState): void {
    const { feed, prices, viewers, nodeBudget } = this.parts;
    if (this.stopped) return;
    const interest = this.interestIn(coin);
    const demand = this.demandFor(interest);
    const held = prices.peek(coin.mint) !== undefined;
    if (coin.venue !== null && feed.covers(coin.venue)) {
      this.unfollow(coin, interest);
      coin.heard = true;
    } else {
      // If too much history is missing, further trades cannot complete the figures, but they still draw the chart.
      const useful = demand === "asked" || (demand === "listed" && !interest.tooLongFor) || (held && viewers.present);
      const readable = coin.venue !== null && venueTraits(coin.venue).readable;
      if (useful && readable && nodeBudget.allows("figures")) this.follow(coin, interest, held || demand === "asked");
      else this.unfollow(coin, interest);
    }
    if (demand) this.complete(coin, interest, demand);
    else if (!held) this.wanted.delete(coin);
  }

  /** Starts whichever readings are due. */
  private complete(coin: CoinState, interest: Interest, demand: "asked" | "listed"): void {
    const { coinStore, loader, nodeBudget, clock } = this.parts;
    const now = clock.monotonic();
    const asked = demand === "asked";
    const figures = nodeBudget.allows("figures");
    const urgent = asked || clock.now() - (coin.createdAt ?? 0) < NEWBORN_MS;
    const every = (name: JobName, pauseMs: number, work: () => Promise<void>): void => {
      const due = now - (interest.doneAt[name] ?? -Infinity) >= pauseMs;
      if (due && (urgent || this.running[name] < MOST_AT_ONCE)) void this.run(interest, name, work);
    };

    const whole = wholeTally(coin) !== null;
    if (!whole && coin.heard && interest.tooLongFor !== "asked" && interest.tooLongFor !== demand) {
      // Each failure counts twice, since reading a history takes many calls.
      const pauseMs = backOffMs(HISTORY_RETRY_MS, 2 * Math.max(0, interest.failures - 1));
      every("history", pauseMs, () => this.catchUp(coin, interest, demand));
    }
    const needsMint = !coin.traits && (interest.judged || !launchDescribesMint(coin, clock.now()));
    // The coin under the cursor may be bought next, so its warnings and price are read even when credits are low.
    if (asked || (figures && needsMint))
      every("mint", MINUTE_MS / 2, () => loader.readMint(coin, asked ? "asked" : urgent ? "followed" : "listed"));
    const stuck = !whole && this.gaveUpOn(coin);
    // The pool must be read to learn the creator of a coin whose launch we missed, or the current launch fee.
    const unread = (stuck && coin.creator === null) || venueById(coin.venue)?.listing?.hasLaunchFee;
    const needsPool = !venueTraits(coin.venue).readable || (unread && !coin.pool);
    if (asked ? needsPool || stuck || coin.price === null : needsPool && figures)
      every("price", asked ? 5_000 : 2 * MINUTE_MS, () => loader.readPrice(coin, demand));
    // Complete totals replace the holder snapshot. Reset its timer, so that a new one is taken as soon as they have a
    // gap.
    if (whole && interest.doneAt.holders !== Infinity) interest.doneAt.holders = interest.snapshotTried = undefined;
    if (coin.holderSnapshot && (!figures || now - (interest.snapshotAt ?? now) > SNAPSHOT_MS.shown))
      coinStore.touch(Object.assign(coin, { holderSnapshot: null }));
    if (figures && stuck && interest.doneAt.price !== Infinity)
      every("holders", asked ? MINUTE_MS / 3 : SNAPSHOT_MS.renewed, () =>
        this.takeHolderSnapshot(coin, interest, demand),
      );
    if (figures && whole && asked)
      every("transfers", MINUTE_MS / 3, () => this.takeHolderSnapshot(coin, interest, demand));
    if (!coin.claims && coin.uri) {
      interest.doneAt.metadata ??= now;
      every("metadata", MINUTE_MS / 2, () => loader.readMetadata(coin));
    }
  }

  private async catchUp(coin: CoinState, interest: Interest, demand: "asked" | "listed"): Promise<void> {
    try {
      const fits = await this.parts.loader.catchUp(coin, () => (coin.heard ? this.demandFor(interest) : null));
      interest.failures = 0;
      interest.tooLongFor = fits ? undefined : demand;
    } catch (error) {
      interest.failures++;
      throw error;
    }
  }

  private async takeHolderSnapshot(coin: CoinState, interest: Interest, demand: "asked" | "listed"): Promise<void> {
    try {
      await this.parts.loader.readHolders(coin, demand);
      interest.snapshotAt = this.parts.clock.monotonic();
    } finally {
      interest.snapshotTried = !wholeTally(coin);
    }
  }

  private async run(interest: Interest, name: JobName, work: () => Promise<void>): Promise<void> {
    interest.doneAt[name] = Infinity;
    this.running[name]++;
    await attempt(this.parts.log, `read a coin's ${name}`, work());
    interest.doneAt[name] = this.parts.clock.monotonic();
    this.running[name]--;
    this.tend();
  }

  private follow(coin: CoinState, interest: Interest, essential: boolean): void {
    if (interest.unfollow || (this.followed >= MOST_FOLLOWED && !essential)) return;
    this.followed++;
    interest.unfollow = this.parts.feed.follow(coin.mint, (heard) => {
      coin.heard = heard;
      this.review(coin);
    });
  }

  private unfollow(coin: CoinState, interest: Interest): void {
    if (!interest.unfollow) return;
    interest.unfollow();
    interest.unfollow = undefined;
    coin.heard = false;
    this.followed--;
    this.parts.coinStore.markGap(coin);
  }
}
