import type { Cancel, Clock } from "../../protocol/base/clock";
import { hasDiscriminator } from "./encoding/bytes";
import type { ChainAccount } from "./rpc";
import type { AccountWatcher } from "./subscriptions/account-watcher";

export const PYTH_ACCOUNTS = [
  "7AviUf9nL62mcxNbQGKm4nKDQnPjswo6c5MX4D57HmyE",
  "7UVimffxr9ow1uXYxsr4LHAcV58mLzhmwaeKvJ1pjLiE",
];
const SOL_USD_FEED = "ef0d8b6fda2ceba41da15d4095d1da392a0d2f8ed0c6c7bc0f4cfac8c280b56d";
const FULLY_VERIFIED = 1;
/** Pyth publishes at least once a minute. */
export const STALE_MS = 5 * 60_000;

interface Reading {
  usd: number;
  publishedAt: number;
}

export function readPythPrice(account: ChainAccount | null): Reading | null {
  const data = account?.data;
  if (!data || data.length < 101 || !hasDiscriminator(data, "22f123639d7ef4cd")) return null;
  if (data[40] !== FULLY_VERIFIED || data.toString("hex", 41, 73) !== SOL_USD_FEED) return null;
  const usd = Number(data.readBigInt64LE(73)) / 10 ** -data.readInt32LE(89);
  return usd > 0 ? { usd, publishedAt: Number(data.readBigInt64LE(93)) * 1_000 } : null;
}

/** The dollar price of SOL, or null when stale. Dollar figures and resting orders depend on it; exits never wait for it. */
export class SolPrice {
  private reading: Reading | undefined;
  /** Monotonic time, since by the wall clock an old price would look fresh after the clock is set back. */
  private firstSeenAt = 0;

  constructor(
    private readonly watcher: AccountWatcher,
    private readonly clock: Clock,
  ) {}

  get usd(): number | null {
    const { reading, clock } = this;
    if (!reading) return null;
    const ageMs = Math.max(clock.now() - reading.publishedAt, clock.monotonic() - this.firstSeenAt);
    return ageMs < STALE_MS ? reading.usd : null;
  }

  /** However old. A stop at a market cap is better placed by an old rate than not at all. */
  get lastUsd(): number | null {
    return this.reading?.usd ?? null;
  }

  start(): Cancel {
    const watch = this.watcher.watchUnhurried(PYTH_ACCOUNTS, (accounts) => {
      const readings = accounts.flatMap((account) => readPythPrice(account) ?? []);
      const [newest] = readings.sort((a, b) => b.publishedAt - a.publishedAt);
      if (newest?.publishedAt !== this.reading?.publishedAt) this.firstSeenAt = this.clock.monotonic();
      this.reading = newest;
    });
    // If this first read fails, the watcher's polling takes over.
    watch.refresh().catch(() => undefined);
    return watch.cancel;
  }
}
