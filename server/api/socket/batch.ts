import type { Cancel } from "../../../protocol/base/clock";
import type { Basics } from "../../base/basics";

/** A message for every price tick would hold up the browser's keys. Orders and posts never wait for a batch. */
const BATCH_MS = 50;

/** Gathers what has changed, and hands it over at most once in each interval. */
export class Batch<Key = void> {
  private readonly dirty = new Set<Key>();
  private cancelFlush: Cancel | undefined;

  constructor(
    private readonly basics: Pick<Basics, "clock" | "log">,
    private readonly flush: (key: Key) => void,
    private readonly intervalMs = BATCH_MS,
  ) {}

  mark(key: Key): void {
    this.dirty.add(key);
    this.cancelFlush ??= this.basics.clock.after(this.intervalMs, () => {
      const keys = [...this.dirty];
      this.dirty.clear();
      this.cancelFlush = undefined;
      for (const due of keys) {
        try {
          this.flush(due);
        } catch (error) {
          this.basics.log.error({ err: error }, "could not push an update");
        }
      }
    });
  }

  readonly stop: Cancel = () => this.cancelFlush?.();
}
