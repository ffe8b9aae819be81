import { type Clock, sleep } from "../../protocol/base/clock";

const TURN_MS = 1;

/** Works through items a millisecond at a time, so that whatever else comes up never waits for them all. */
export class Trickle<Item> {
  private readonly waiting = new Set<Item>();
  private isWorking = false;

  constructor(
    private readonly clock: Clock,
    /** If it returns a promise, the next item waits for that. */
    private readonly work: (item: Item) => unknown,
  ) {}

  add(item: Item): void {
    this.waiting.add(item);
    if (!this.isWorking) void this.workThrough();
  }

  delete(item: Item): void {
    this.waiting.delete(item);
  }

  clear(): void {
    this.waiting.clear();
  }

  private async workThrough(): Promise<void> {
    this.isWorking = true;
    try {
      while (this.waiting.size > 0) await this.takeTurn();
    } finally {
      this.isWorking = false;
    }
  }

  private async takeTurn(): Promise<void> {
    await sleep(this.clock, TURN_MS);
    const endsAt = this.clock.monotonic() + TURN_MS;
    for (const item of this.waiting) {
      if (this.clock.monotonic() >= endsAt) return;
      this.waiting.delete(item);
      await this.work(item);
    }
  }
}
