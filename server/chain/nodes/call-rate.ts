import type { Clock } from "../../../protocol/base/clock";

const WINDOW_MS = 1_000;
/**
 * A refusal after fewer calls a second than this is a one-off or about one method, and says nothing about the plan's
 * limit.
 */
const LEAST_PLAN = 5;
/** The limit is raised by one call this often, in case it was learnt too low or the plan has changed. */
const RAISE_MS = 30_000;

/** Learns how many calls a second a node takes, from how many it had taken when it refused one. */
export class CallRate {
  /** When each of the last second's calls began, oldest first. */
  private readonly startedAt: number[] = [];
  private learnt = { perSecond: Infinity, at: 0 };

  constructor(private readonly clock: Clock) {}

  /** Records a call. Returns its start time, which identifies it to `refused`. */
  begin(): number {
    const now = this.expire();
    this.startedAt.push(now);
    return now;
  }

  refused(startedAt: number): void {
    const at = this.expire();
    const place = this.startedAt.lastIndexOf(startedAt);
    if (place >= 0) this.startedAt.splice(place, 1);
    if (this.startedAt.length >= LEAST_PLAN) this.learnt = { perSecond: this.startedAt.length, at };
  }

  /** How long until a call may go, for a caller that may fill only this share of the limit. */
  waitMs(share: number): number {
    const now = this.expire();
    const most = Math.floor((this.learnt.perSecond + Math.floor((now - this.learnt.at) / RAISE_MS)) * share);
    if (this.startedAt.length < most) return 0;
    return (this.startedAt.at(-most) ?? now) + WINDOW_MS - now;
  }

  private expire(): number {
    const now = this.clock.monotonic();
    while ((this.startedAt[0] ?? now) <= now - WINDOW_MS) this.startedAt.shift();
    return now;
  }
}
