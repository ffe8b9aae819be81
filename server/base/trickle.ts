import type { Clock } from "../../protocol/base/clock";

const TURN_MS = 1;

/** Works through items a millisecond at a time, so that whatever else comes up never waits for them all. */
export class Trickle<Item> {
  private readonly waiting = new Set<Item>();
  private hasTurn = false;

  constructor(
    private readonly clock: Clock,
    private readonly work: (item: Item) => void,
  ) {}

  add(item: Item): void {
    this.waiting.add(item);
    this.askForTurn();
  }

  delete(item: Item): void {
    this.waiting.delete(item);
  }

  private askForTurn(): void {
    if (this.hasTurn) return;
    this.hasTurn = true;
    this.clock.after(TURN_MS, () => this.takeTurn());
  }

  private takeTurn(): void {
    const endsAt = this.clock.monotonic() + TURN_MS;
    this.hasTurn = false;
    for (const item of this.waiting) {
      if (this.clock.monotonic() >= endsAt) return this.askForTurn();
      this.waiting.delete(item);
      this.work(item);
    }
  }
}
