import type { Cancel } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import { backOffMs } from "../../../protocol/base/back-off";
import { MINUTE_MS } from "../../base/durations";
import type { SourceBasics } from "./source";

const RETRY_MS = { first: 5_000, most: 5 * MINUTE_MS };
/** Sync again this often, since someone else may have changed the remote state. */
const REVIEW_MS = 30 * MINUTE_MS;

/** A failure that says how soon it is worth trying again. */
export class RetryLater extends Error {
  constructor(
    message: string,
    readonly waitMs: number | null,
  ) {
    super(message);
  }
}

/** A job that syncs our state to another service. Runs never overlap, and a failed one is retried. */
export class SyncJob {
  readonly ran = new Signal();
  /** Why the last run failed. */
  problem: string | null = null;
  private readonly stopped = new AbortController();
  private running: Promise<void> | undefined;
  private asked = false;
  private failures = 0;
  private cancelNext: Cancel | undefined;

  constructor(
    private readonly what: string,
    private readonly work: (signal: AbortSignal) => Promise<void>,
    private readonly basics: SourceBasics,
  ) {}

  readonly wake = (): void => {
    this.asked = true;
    this.running ??= Promise.resolve().then(() => this.runWhileAsked());
  };

  readonly stop: Cancel = () => {
    this.stopped.abort();
    this.cancelNext?.();
  };

  async idle(): Promise<void> {
    await this.running;
  }

  private async runWhileAsked(): Promise<void> {
    const { signal } = this.stopped;
    const isStopped = (): boolean => signal.aborted;
    while (this.asked && !isStopped()) {
      this.asked = false;
      this.cancelNext?.();
      const waitMs = await this.work(signal).then(
        () => this.succeed(),
        (error: unknown) => (isStopped() ? 0 : this.fail(error)),
      );
      if (isStopped()) break;
      this.cancelNext = this.basics.clock.after(waitMs, this.wake);
      this.ran.emit();
    }
    this.running = undefined;
  }

  private succeed(): number {
    this.problem = null;
    this.failures = 0;
    return REVIEW_MS;
  }

  private fail(error: unknown): number {
    const { log } = this.basics;
    this.problem = messageOf(error);
    log.warn({ cause: this.problem }, `could not ${this.what}`);
    const waitMs = backOffMs(RETRY_MS, this.failures++, this.basics.clock.jitter());
    return error instanceof RetryLater && error.waitMs !== null ? error.waitMs : waitMs;
  }
}
