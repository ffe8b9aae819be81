import type { Clock } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";

const LINGER_MS = 30_000;

/** Whether anyone, a terminal or a script, is looking at coins. With no one there, little is read. */
export class Viewers {
  readonly arrived = new Signal();
  private seenAt = -Infinity;

  constructor(
    private readonly clock: Clock,
    /** With no limit on credits, the market is read as if someone were always looking. */
    private readonly always: boolean,
  ) {}

  get present(): boolean {
    return this.always || this.clock.monotonic() - this.seenAt < LINGER_MS;
  }

  note(): void {
    const wasPresent = this.present;
    this.seenAt = this.clock.monotonic();
    if (!wasPresent) this.arrived.emit();
  }
}
