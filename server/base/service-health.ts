import type { Clock } from "../../protocol/base/clock";

/** After this long with no call, how the last ones went says nothing. */
const FORGET_MS = 10 * 60_000;

/** How the latest calls to a service went. None is probed for this, since that would spend its rate limit. */
export class ServiceStatus {
  private failuresInARow = 0;
  private lastAt = -Infinity;

  constructor(
    private readonly clock: Clock,
    private readonly failuresUntilDown = 2,
  ) {}

  get state(): "ok" | "down" | "idle" {
    if (this.clock.monotonic() - this.lastAt > FORGET_MS) return "idle";
    return this.failuresInARow >= this.failuresUntilDown ? "down" : "ok";
  }

  /** A service that answers "no" to one request is in working order. */
  note(inWorkingOrder: boolean): void {
    this.failuresInARow = inWorkingOrder ? 0 : this.failuresInARow + 1;
    this.lastAt = this.clock.monotonic();
  }

  /** For a failure that has already cost a user something. */
  noteDown(): void {
    this.note(false);
    this.failuresInARow = Math.max(this.failuresInARow, this.failuresUntilDown);
  }
}

export type ServiceHealth = Record<"jito" | "jupiter" | "ipfs" | "telegram", ServiceStatus> & {
  sender?: ServiceStatus;
};
