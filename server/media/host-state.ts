import type { Clock } from "../../protocol/base/clock";
import { HOUR_MS, MINUTE_MS } from "../base/durations";

const USUAL_REST_MS = MINUTE_MS;
const SHORTEST_REST_MS = 1_000;
const LONGEST_REST_MS = HOUR_MS;
const FAILURES_UNTIL_LAST = 3;
const LAST_FOR_MS = MINUTE_MS;

/** What a host's latest answers say about asking it again. */
export class HostState {
  private restsUntil = -Infinity;
  private failuresInARow = 0;
  private failedAt = -Infinity;

  constructor(private readonly clock: Clock) {}

  /** It asked not to be called yet. */
  get isResting(): boolean {
    return this.clock.monotonic() < this.restsUntil;
  }

  /** It should be asked last. It is not left out, since anyone can cause failures by citing files that do not exist. */
  get isFailing(): boolean {
    return this.failuresInARow >= FAILURES_UNTIL_LAST && this.clock.monotonic() - this.failedAt < LAST_FOR_MS;
  }

  note(inWorkingOrder: boolean): void {
    this.failuresInARow = inWorkingOrder ? 0 : this.failuresInARow + 1;
    if (!inWorkingOrder) this.failedAt = this.clock.monotonic();
  }

  /** `Retry-After` holds seconds or a date. A date is read against the reply's own, in case our clock is wrong. */
  rest(retryAfter: string, repliedAt: string): void {
    const askedMs = /^\d+(\.\d+)?$/.test(retryAfter)
      ? Number(retryAfter) * 1_000
      : Date.parse(retryAfter) - (Date.parse(repliedAt) || this.clock.now());
    const restMs = Number.isNaN(askedMs) ? USUAL_REST_MS : askedMs;
    this.restsUntil = this.clock.monotonic() + Math.min(Math.max(restMs, SHORTEST_REST_MS), LONGEST_REST_MS);
  }
}
