import type { Cancel, Clock } from "../../protocol/base/clock";
import { attempt, type Log } from "../base/log";
import type { Outbox } from "../execution/outbox";
import type { Automation, Storage } from "./kind";

interface Parts {
  outbox: Outbox;
  clock: Clock;
  log: Log;
}

/** Writes changed states to the database. One whose write fails is written again with the next. */
export class StateWriter<State> {
  private readonly unsaved = new Set<Automation<State>>();
  private cancelTimer: Cancel | undefined;

  constructor(
    private readonly name: string,
    private readonly storage: Storage<State>,
    private readonly parts: Parts,
  ) {}

  noteChange(automation: Automation<State>, before: State): void {
    if (this.isStoredAlike(automation.state, before)) return;
    const { delayMs } = this.storage;
    this.unsaved.add(automation);
    if (delayMs === undefined) this.flushInBackground();
    else this.cancelTimer ??= this.parts.clock.after(delayMs, () => this.flushInBackground());
  }

  flushInBackground(): void {
    void attempt(this.parts.log, `save ${this.name}`, this.flush());
  }

  /** The write is queued in the outbox, because a shutdown waits for the outbox's queues. */
  flush(): Promise<void> {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    return this.parts.outbox.inTurn(`save ${this.name}`, async () => {
      const changed = [...this.unsaved].map((automation) => ({
        automation,
        id: automation.id,
        state: automation.state,
      }));
      if (changed.length === 0) return;
      await this.storage.write(changed);
      for (const { automation, state } of changed) {
        if (this.isStoredAlike(automation.state, state)) this.unsaved.delete(automation);
      }
    });
  }

  private isStoredAlike(a: State, b: State): boolean {
    return this.storage.storedPart(a) === this.storage.storedPart(b);
  }
}
