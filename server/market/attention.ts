import { type Cancel, type Clock, repeat, together } from "../../protocol/clock";
import { attempt, type Log } from "../log";
import type { CoinBook } from "./coin-book";
import type { CoinLoader } from "./coin-loader";
import { type CoinState, wholeTally } from "./coin-state";
import type { MarketFeed } from "./market-feed";
import type { Prices } from "./prices";
import type { Urgency } from "./request-budget";

interface Parts {
  book: CoinBook;
  feed: MarketFeed;
  loader: CoinLoader;
  prices: Prices;
  clock: Clock;
  log: Log;
}

type ChoreName = "mint" | "history" | "price" | "holders" | "metadata";

interface Interest {
  listedAt: number;
  askedAt: number;
  /** Set while the feed follows the coin's own transactions. */
  following?: { stop: Cancel; active: boolean };
  /** When each chore last ended; Infinity while it runs. */
  doneAt: Partial<Record<ChoreName, number>>;
  /** What the last reading of its history could not complete, which is not worth trying again soon. */
  tooLong?: { urgency: Urgency; gapsOpened: number };
}

const TEND_MS = 500;
const LINGER_MS = 15_000;
const ASKED_MS = 3_000;
const MOST_FOLLOWED = 200;
/** Of each chore, for coins that are merely listed. */
const MOST_AT_ONCE = 4;
const [SECOND, MINUTE] = [1_000, 60_000];

/** Spends requests only on the coins that someone is looking at or holds, to complete their figures. */
export class Attention {
  private readonly interests = new WeakMap<CoinState, Interest>();
  private readonly wanted = new Set<CoinState>();
  private readonly running: Record<ChoreName, number> = { mint: 0, history: 0, price: 0, holders: 0, metadata: 0 };
  private followed = 0;
  private stopped = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    return together(
      repeat(this.parts.clock, TEND_MS, () => this.tend()),
      () => {
        this.stopped = true;
        for (const coin of this.wanted) this.interestIn(coin).following?.stop();
      },
    );
  }

  /** "asked" is for the one coin under a cursor. A held coin is only followed. */
  want(coin: CoinState, how: "listed" | "asked" | "held"): void {
    const { book, clock } = this.parts;
    const [interest, now] = [this.interestIn(coin), clock.now()];
    const fresh = !this.wanted.has(coin) || (how === "asked" && !this.isAsked(interest));
    if (how !== "held") interest.listedAt = now;
    if (how === "asked") interest.askedAt = now;
    book.keep(coin);
    this.wanted.add(coin);
    if (fresh) this.review(coin);
  }

  /** Whether reading its history has been tried, and has left it incomplete. */
  gaveUpOn(coin: CoinState): boolean {
    return this.interestIn(coin).tooLong !== undefined && !this.parts.loader.isCatchingUp(coin);
  }

  private interestIn(coin: CoinState): Interest {
    const interest = this.interests.get(coin) ?? { listedAt: -Infinity, askedAt: -Infinity, doneAt: {} };
    this.interests.set(coin, interest);
    return interest;
  }

  private isAsked({ askedAt }: Interest): boolean {
    return this.parts.clock.now() - askedAt < ASKED_MS;
  }

  private tend(): void {
    for (const coin of this.wanted) this.review(coin);
  }

  private review(coin: CoinState): void {
    const { feed, loader, prices, clock } = this.parts;
    if (this.stopped) return;
    const [interest, now] = [this.interestIn(coin), clock.now()];
    const shown = now - interest.listedAt < LINGER_MS;
    if (!shown && !prices.peek(coin.mint)) return this.forget(coin, interest);
    const covered = coin.venue === null || coin.venue === "jupiter" || feed.covers(coin.venue);
    if (!covered) this.follow(coin, interest);
    if (!shown) return;

    const asked = this.isAsked(interest);
    const urgency = asked ? "asked" : "listed";
    const every = (name: ChoreName, pauseMs: number, work: () => Promise<void>): void => {
      const due = now - (interest.doneAt[name] ?? -Infinity) >= pauseMs;
      if (due && (asked || this.running[name] < MOST_AT_ONCE)) void this.run(interest, name, work);
    };
    const whole = wholeTally(coin) !== null;
    const unheard = coin.venue === "jupiter" || (!covered && !interest.following);
    if (!whole && !unheard && (covered || interest.following?.active)) {
      const { tooLong } = interest;
      const hopeless = tooLong && (tooLong.urgency === "asked" || !asked);
      const pauseMs = !hopeless ? SECOND : tooLong.gapsOpened === coin.coverage.gapsOpened ? 5 * MINUTE : MINUTE / 2;
      every("history", pauseMs, () => this.catchUp(coin, interest, urgency));
    }
    if (unheard) interest.tooLong ??= { urgency: "listed", gapsOpened: coin.coverage.gapsOpened };
    const stuck = !whole && interest.tooLong !== undefined;
    if (!coin.traits || asked) every("mint", MINUTE / 2, () => loader.readMint(coin, urgency));
    if (stuck || (whole && coin.price === null)) {
      every("price", asked ? 5 * SECOND : 2 * MINUTE, () => loader.readPrice(coin, urgency));
    }
    // Only a price tells who made a coin whose launch we did not see.
    if (stuck ? (interest.doneAt.price ?? Infinity) <= now : whole && asked) {
      every("holders", asked ? MINUTE / 3 : 5 * MINUTE, () => loader.readHolders(coin, urgency));
    }
    if (!coin.claims && coin.uri) {
      interest.doneAt.metadata ??= now;
      every("metadata", MINUTE / 2, () => loader.readMetadata(coin));
    }
  }

  private async catchUp(coin: CoinState, interest: Interest, urgency: Urgency): Promise<void> {
    const { gapsOpened } = coin.coverage;
    let failed = true;
    try {
      await this.parts.loader.catchUp(coin, () => this.isAsked(interest));
      failed = false;
    } finally {
      // After a refusal, as after a new gap, it is tried again sooner.
      const stuckAt = { urgency, gapsOpened: failed ? -1 : gapsOpened };
      interest.tooLong = wholeTally(coin) ? undefined : stuckAt;
    }
  }

  private async run(interest: Interest, name: ChoreName, work: () => Promise<void>): Promise<void> {
    interest.doneAt[name] = Infinity;
    this.running[name]++;
    await attempt(this.parts.log, `read a coin's ${name}`, work());
    interest.doneAt[name] = this.parts.clock.now();
    this.running[name]--;
    this.tend();
  }

  private follow(coin: CoinState, interest: Interest): void {
    const { feed, prices } = this.parts;
    if (interest.following || (this.followed >= MOST_FOLLOWED && !prices.peek(coin.mint))) return;
    const following = { stop: (): void => undefined, active: false };
    interest.following = following;
    this.followed++;
    following.stop = feed.follow(coin.mint, () => {
      following.active = true;
      interest.tooLong = undefined;
      this.review(coin);
    });
  }

  private forget(coin: CoinState, interest: Interest): void {
    this.wanted.delete(coin);
    if (!interest.following) return;
    interest.following.stop();
    interest.following = undefined;
    this.followed--;
    this.parts.book.markGap(coin);
  }
}
