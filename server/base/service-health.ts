import type { Clock } from "../../protocol/base/clock";

/** After this long without a call, earlier results no longer count. */
const FORGET_MS = 10 * 60_000;

/** The outcome of recent calls to a service. Services are never probed, since that would use up their rate limits. */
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

  /** A service that refuses one request still counts as healthy. */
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
