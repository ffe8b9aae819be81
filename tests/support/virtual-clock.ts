import { setImmediate as nextTurn } from "node:timers/promises";
import type { Clock } from "../../protocol/base/clock";

/** Time passes only when a test says so. Everything that a timer sets off runs before the next timer. */
export class VirtualClock implements Clock {
  private timers = new Set<{ at: number; task: () => void }>();

  private setBackMs = 0;
  /** Waits for the work that has been set off. */
  settle: () => Promise<unknown> = () => nextTurn();

  constructor(private time = Date.UTC(2026, 11, 1, 12)) {}

  now() {
    return this.time - this.setBackMs;
  }

  monotonic() {
    return this.time;
  }

  /** None, so that every wait is exact. */
  jitter() {
    return 0;
  }

  /** Changes the date alone, as when someone corrects the machine's clock. */
  setBack(ms: number) {
    this.setBackMs += ms;
  }

  after(delayMs: number, task: () => void) {
    const timer = { at: this.time + delayMs, task };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** Moves the date on without running anything, as if the machine had slept. */
  jump(ms: number) {
    this.time += ms;
    for (const timer of this.timers) timer.at += ms;
  }

  async advance(ms: number) {
    const end = this.time + ms;
    for (await this.settle(); ; await this.settle()) {
      let next;
      for (const timer of this.timers) if (timer.at <= end && (!next || timer.at < next.at)) next = timer;
      if (!next) break;
      this.timers.delete(next);
      this.time = next.at;
      next.task();
    }
    this.time = end;
  }

  /** Lets time pass until the work is done. */
  async finish<Result>(work: Promise<Result>, mostMs = 120_000) {
    let done = false;
    work.then(
      () => (done = true),
      () => (done = true),
    );
    await this.settle();
    for (let waited = 0; !done; waited += 50) {
      if (waited > mostMs) throw new Error(`Still not done after ${mostMs} virtual ms`);
      await this.advance(50);
    }
    return work;
  }
}
