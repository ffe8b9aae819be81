import { backOffMs } from "../../../protocol/base/back-off";
import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { venueTraits } from "../../../protocol/market/venue-traits";
import type { Address } from "../../../protocol/solana/address";
import { MINUTE_MS, unixSeconds } from "../../base/durations";
import { attempt, type Log } from "../../base/log";
import type { NodeBudget } from "../../chain/budget/node-budget";
import type { Accounts } from "../../chain/subscriptions/account-watcher";
import { venueById } from "../../venues";
import type { CoinLoader } from "../coins/coin-loader";
import { type CoinState, wholeTally } from "../coins/coin-state";
import type { CoinStore } from "../coins/coin-store";
import { applyAccountPrice, type When } from "../coins/coin-trades";
import type { CurveFeed, CurveUpdate } from "../feed/curve-feed";
import type { RequestBudget, Urgency } from "../feed/request-budget";
import type { Viewers } from "../feed/viewers";
import type { Prices } from "../prices/prices";

interface Parts {
  coinStore: CoinStore;
  curves: CurveFeed;
  loader: CoinLoader;
  prices: Prices;
  viewers: Viewers;
  nodeBudget: NodeBudget;
  budget: RequestBudget;
  clock: Clock;
  log: Log;
}

const POLL_MS = 1_000;
/** How old a price may get before its accounts are read again. */
const READ_AFTER_MS = { onScreen: 3_000, offScreen: 20_000 };
const ON_SCREEN_MS = 5_000;
/** How long a price is still shown after it stops being updated. A young coin's price goes out of date quickly. */
const SHOWN_FOR_MS = { curve: 8_000, pool: MINUTE_MS, polled: 3 * MINUTE_MS };
const SEARCH_PAUSE_MS = { first: 1_000, most: 10 * MINUTE_MS };
const MOST_SEARCHES_AT_ONCE = 4;

const isOnCurve = ({ stage }: CoinState): boolean => stage === "curve";
const accountsOf = (coin: CoinState): Address[] =>
  isOnCurve(coin) ? [coin.curve ?? []].flat() : (coin.site?.accounts ?? []);

/** Keeps every known coin's price current while someone looks: curves by subscription, and pools by reading in turn. */
export class ListPrices {
  private readonly askedAt = new WeakMap<CoinState, number>();
  private readonly searches = new WeakMap<CoinState, { dueAt: number; made: number }>();
  private searching = 0;
  private firstRead: Promise<void> = Promise.resolve();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { coinStore, curves, viewers, clock, log } = this.parts;
    return together(
      curves.updated.listen((update) => this.takeCurve(update)),
      // The launch price counts as current only if the curve feed will report the trades that follow it.
      coinStore.added.listen((coin) => {
        if (curves.hasHeardSince(coin.venue, clock.monotonic())) coin.pricedAt = clock.monotonic();
      }),
      viewers.arrived.listen(() => {
        this.firstRead = attempt(log, "read lists' prices", this.readFirst());
      }),
      repeat(clock, POLL_MS, () => attempt(log, "read lists' prices", this.poll())),
    );
  }

  /** Resolves when the newest coins are priced, for someone who comes to a market that nobody was watching. */
  wake(): Promise<void> {
    this.parts.viewers.note();
    return this.firstRead;
  }

  isCurrent(coin: CoinState): boolean {
    const kind = !venueTraits(coin.venue).readable ? "polled" : isOnCurve(coin) ? "curve" : "pool";
    if (this.isHeard(coin) || this.parts.clock.monotonic() - coin.pricedAt < SHOWN_FOR_MS[kind]) return true;
    const guarded = this.parts.prices.peek(coin.mint);
    return guarded?.status === "live" && guarded.pool?.price === coin.price;
  }

  /** Since when every change to the coin's curve has arrived, in Unix seconds. Infinity if they do not. */
  curveHeardSince(coin: CoinState): number {
    const { curves, clock } = this.parts;
    const forMs = isOnCurve(coin) ? curves.heardForMs(coin.venue) : undefined;
    return forMs === undefined ? Infinity : unixSeconds(clock.now() - forMs);
  }

  private isHeard(coin: CoinState): boolean {
    return wholeTally(coin) !== null || (isOnCurve(coin) && this.parts.curves.hasHeardSince(coin.venue, coin.pricedAt));
  }

  private get wanted(): boolean {
    return this.parts.viewers.present && this.parts.nodeBudget.allows("listPrices");
  }

  private takeCurve({ venue, curve, stage, price, liquidity, progress, creatorOf, ...when }: CurveUpdate): void {
    const { coinStore, clock } = this.parts;
    const coin = coinStore.at(curve);
    if (!coin || coin.stage === "graduated") return;
    coin.curve = curve;
    coin.venue ??= venue.id;
    const creator = !coin.creatorIsCertain && creatorOf?.(coin.mint, coin.creator);
    if (creator) coinStore.identify(coin, creator);
    if (when.slot >= coin.priceSlot) {
      coin.stage = stage === "curve" ? "curve" : "migrating";
      coin.progress = stage === "curve" ? (progress ?? coin.progress) : 1;
      if (price !== null && price !== coin.price) {
        coin.activeAt = clock.monotonic();
        if (when.changed) coin.movedSlot = when.slot;
      }
    }
    if (price !== null) applyAccountPrice(coin, { price, liquidity }, when, clock.now());
    coinStore.touch(coin);
  }

  private async readFirst(): Promise<void> {
    const [first] = this.dueBatches();
    if (first) await this.read(first, "asked");
  }

  private async poll(): Promise<void> {
    if (!this.wanted) return;
    for (const coin of this.parts.coinStore.all()) if (!isOnCurve(coin) && !coin.site) this.search(coin);
    // After a long absence there are a hundred batches, and the coins on screen must not wait for them all.
    await Promise.all(
      this.dueBatches()
        .slice(0, Math.ceil(this.parts.budget.perSecond / 2))
        .map((batch) => this.read(batch, "listed")),
    );
  }

  /** Coins on screen first, then the newest. A call costs the same however full, so those nearly due go along. */
  private dueBatches(): CoinState[][] {
    const { coinStore, budget, clock } = this.parts;
    const now = clock.monotonic();
    const isOnScreen = ({ keptAt }: CoinState): boolean => now - keptAt < ON_SCREEN_MS;
    const lateness = (coin: CoinState): number =>
      (now - Math.max(this.askedAt.get(coin) ?? 0, isOnCurve(coin) ? 0 : coin.pricedAt)) /
      READ_AFTER_MS[isOnScreen(coin) ? "onScreen" : "offScreen"];
    const candidates = this.wanted
      ? coinStore.all().filter((coin) => !this.isHeard(coin) && lateness(coin) >= 0.5)
      : [];
    const batches: CoinState[][] = [];
    let room = 0;
    for (const coin of candidates.reverse().sort((a, b) => Number(isOnScreen(b)) - Number(isOnScreen(a)))) {
      const { length } = accountsOf(coin);
      if (length === 0) continue;
      if (length > room) {
        batches.push([]);
        room = budget.rpc.listed.mostAccountsPerCall;
      }
      batches.at(-1)?.push(coin);
      room -= length;
    }
    return batches.filter((batch) => batch.some((coin) => lateness(coin) >= 1));
  }

  private async read(coins: CoinState[], urgency: Urgency): Promise<void> {
    const { budget, clock } = this.parts;
    const at = clock.monotonic();
    for (const coin of coins) this.askedAt.set(coin, at);
    // A coin may graduate while its accounts are being read.
    const readers = coins.map((coin) => ({ addresses: accountsOf(coin), take: this.readerOf(coin) }));
    const { slot, value } = await budget.rpc[urgency].accounts(readers.flatMap(({ addresses }) => addresses));
    for (const { addresses, take } of readers) take(value.splice(0, addresses.length), { slot, at });
  }

  private readerOf(coin: CoinState): (accounts: Accounts, when: When) => void {
    const { coinStore, curves, clock } = this.parts;
    const { curve, site } = coin;
    const venue = venueById(coin.venue);
    if (isOnCurve(coin))
      return ([account], when) => venue && curve && account && curves.report(venue, curve, account, when);
    return (accounts, when) => {
      const pool = site?.read(accounts, when.slot);
      if (!pool) return;
      applyAccountPrice(coin, pool, when, clock.now());
      coinStore.touch(coin);
    };
  }

  /** Looks for the pool of a coin whose curve has completed. */
  private search(coin: CoinState): void {
    const { loader, clock, log } = this.parts;
    const { dueAt = 0, made = 0 } = this.searches.get(coin) ?? {};
    if (!venueTraits(coin.venue).readable || clock.monotonic() < dueAt || this.searching >= MOST_SEARCHES_AT_ONCE)
      return;
    this.searches.set(coin, { dueAt: Infinity, made });
    this.searching++;
    void attempt(log, "find a listed coin's pool", loader.readPrice(coin, "listed")).then(() => {
      this.searching--;
      this.searches.set(coin, { dueAt: clock.monotonic() + backOffMs(SEARCH_PAUSE_MS, made), made: made + 1 });
    });
  }
}
