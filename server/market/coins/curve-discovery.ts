import { LRUCache } from "lru-cache";
import { backOffMs } from "../../../protocol/base/back-off";
import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { obtain } from "../../../protocol/base/obtain";
import type { Address } from "../../../protocol/solana/address";
import { growingTo } from "../../base/cache-limit";
import { MINUTE_MS } from "../../base/durations";
import { attempt, type Log } from "../../base/log";
import type { CurveFeed, CurveUpdate } from "../feed/curve-feed";
import type { Viewers } from "../feed/viewers";
import { GRADUATING_FROM, type Market } from "../market";
import type { CoinHistory } from "./coin-history";
import type { CoinResolver } from "./coin-resolver";
import type { CoinStore } from "./coin-store";

interface Parts {
  curves: CurveFeed;
  coinStore: CoinStore;
  market: Market;
  history: CoinHistory;
  resolver: CoinResolver;
  viewers: Viewers;
  clock: Clock;
  log: Log;
}

interface UnknownCurve {
  latest: CurveUpdate;
  /** How often it has been checked for being a launch. */
  checks: number;
  /** When it may next be added as an older coin that is about to graduate. */
  adoptAt: number;
}

const CURVES_KEPT = 50_000;
/** The pauses before a retry after a failure. A coin that has been added is never looked up again. */
const AGAIN_MS = { check: { first: 10_000, most: 40_000 }, adopt: 10 * MINUTE_MS };
const MOST_CHECKS = 3;
const RETRY_MS = 1_000;

/** Finds the coins behind unknown curves: new launches, and older coins that are near graduation. */
export class CurveDiscovery {
  private readonly unknown = new LRUCache<Address, UnknownCurve>(growingTo(CURVES_KEPT));
  /** When each failed check is made again. It cannot wait for the next trade, since there may be none. */
  private readonly retries = new Map<UnknownCurve, number>();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { curves, coinStore, clock } = this.parts;
    return together(
      repeat(clock, RETRY_MS, () => this.retry()),
      curves.updated.listen((update) => coinStore.at(update.curve) ?? this.consider(update)),
      // A curve's first update can come before its launch is read, and there may never be another.
      coinStore.added.listen(({ curve }) => {
        const early = curve && this.unknown.get(curve);
        if (!early) return;
        this.unknown.delete(curve);
        curves.updated.emit(early.latest);
      }),
    );
  }

  private consider(update: CurveUpdate): void {
    const { resolver, viewers, clock, log } = this.parts;
    const { venue, curve, stage, progress } = update;
    const now = clock.monotonic();
    const entry = obtain(this.unknown, curve, () => ({ latest: update, checks: 0, adoptAt: 0 }));
    entry.latest = update;
    if (stage === "migrated") return;
    if (!venue.launchIndex && entry.checks === 0) void attempt(log, "read a launch", this.check(entry));
    else if (viewers.present && (progress ?? 0) >= GRADUATING_FROM && now >= entry.adoptAt) {
      entry.adoptAt = now + AGAIN_MS.adopt;
      void attempt(log, "read a graduating coin", resolver.coinAt(curve, "unseen"));
    }
  }

  private retry(): void {
    const { coinStore, clock, log } = this.parts;
    for (const [entry, dueAt] of this.retries) {
      if (clock.monotonic() < dueAt) continue;
      this.retries.delete(entry);
      if (!coinStore.at(entry.latest.curve)) void attempt(log, "read a launch", this.check(entry));
    }
  }

  private async check(entry: UnknownCurve): Promise<void> {
    const { history, market, coinStore, clock } = this.parts;
    const { curve } = entry.latest;
    const { adoptAt } = entry;
    entry.adoptAt = Infinity;
    entry.checks++;
    try {
      const launch = await history.launchOf(curve);
      if (launch) market.take(launch);
    } catch (error) {
      if (entry.checks < MOST_CHECKS)
        this.retries.set(entry, clock.monotonic() + backOffMs(AGAIN_MS.check, 2 * (entry.checks - 1)));
      throw error;
    } finally {
      entry.adoptAt = adoptAt;
      if (!coinStore.at(curve)) this.consider(entry.latest);
    }
  }
}
