import type { Clock } from "../../../protocol/base/clock";

/** Shares of a minute's requests. A purpose may make `own` of them, and stops once all purposes have used `upTo`. */
const SHARES = {
  sell: { own: 1, upTo: 1 },
  buy: { own: 1, upTo: 0.9 },
  /** A preview, or a panic's sale of tokens that were never bought. */
  minor: { own: 0.2, upTo: 0.6 },
  /** The prices of the assets that held coins are quoted in. Every such coin's exits depend on this one request. */
  rates: { own: 0.3, upTo: 0.95 },
  valuation: { own: 0.4, upTo: 0.8 },
  /** Two shares, so that a paper exit's retries cannot use up the quote that would fill it. */
  paperOrder: { own: 0.15, upTo: 0.7 },
  paperFill: { own: 0.15, upTo: 0.75 },
  prices: { own: 0.2, upTo: 0.6 },
};
export type Purpose = keyof typeof SHARES;

const WINDOW_MS = 60_000;
const PAUSE_MS = { least: 1_000, usual: 10_000 };

/** Jupiter's rate limit, a sliding minute, shared out so that nothing can use up what a sale needs. */
export class Allowance {
  private made: { at: number; purpose: Purpose }[] = [];
  private pausedUntil = 0;

  constructor(
    private readonly perMinute: number,
    private readonly clock: Clock,
  ) {}

  /** The pause between requests at which a purpose never runs out. */
  paceOf(purpose: Purpose): number {
    return WINDOW_MS / Math.floor(SHARES[purpose].own * this.perMinute);
  }

  allows(purpose: Purpose): boolean {
    const now = this.clock.monotonic();
    const { own, upTo } = SHARES[purpose];
    this.made = this.made.filter(({ at }) => now - at < WINDOW_MS);
    const itsOwn = this.made.filter((request) => request.purpose === purpose).length;
    return now >= this.pausedUntil && itsOwn < own * this.perMinute && this.made.length < upTo * this.perMinute;
  }

  take(purpose: Purpose): boolean {
    if (!this.allows(purpose)) return false;
    this.made.push({ at: this.clock.monotonic(), purpose });
    return true;
  }

  /** After a 429. The two clocks may disagree, so the wait is kept within the window. */
  pauseUntil(resetAt: number | undefined): void {
    const askedMs = resetAt === undefined ? PAUSE_MS.usual : resetAt - this.clock.now();
    this.pausedUntil = this.clock.monotonic() + Math.min(WINDOW_MS, Math.max(PAUSE_MS.least, askedMs));
  }
}
