import type { Cancel } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import type { SourceBasics } from "./source";
import type { SourceHealth } from "./source-health";

/** One connection attempt. */
export interface ConnectionAttempt {
  /** Aborts when the link is closed, or the other end has fallen silent. */
  signal: AbortSignal;
  opened(reason?: string): void;
  heard(): void;
}

export interface StreamClient {
  silenceMs: number;
  /** Listens until the connection ends, and then rejects with a sentence for the operator. */
  listen(attempt: ConnectionAttempt): Promise<never>;
  /** `earlier` holds the failures since the last stable connection. */
  retry(failure: unknown, earlier: readonly unknown[]): { delayMs: number; needsOperator?: boolean };
}

/** A connection that drops sooner does not reset the back-off, or a server that hangs up at once would be hammered. */
const HELD_MS = 20_000;
const FAILURES_KEPT = 100;
/** A connection is proven once it is still heard this long after it opened. */
const PROOF_MS = 5_000;
/**
 * After this many unproven connections in a row, opening no longer counts as connected, so a mute server shows as down.
 */
const MOST_UNPROVEN = 2;

/** Keeps one long-lived connection up: it watches for silence, backs off, and reports to the source's health. */
export class Connection {
  private cancel: Cancel | undefined;
  private failures: unknown[] = [];
  private unproven = 0;

  constructor(
    private readonly client: StreamClient,
    private readonly health: SourceHealth,
    private readonly basics: SourceBasics,
  ) {}

  /** Does nothing if it is open, or waiting to try again. */
  open(): void {
    if (!this.cancel) void this.keepListening();
  }

  close(): void {
    this.cancel?.();
    this.cancel = undefined;
    this.unproven = 0;
  }

  private async keepListening(): Promise<void> {
    const { client, health } = this;
    const { clock, log } = this.basics;
    const ending = new AbortController();
    let [heardAt, openedAt] = [clock.monotonic(), Infinity];
    let cancelWatch = clock.after(client.silenceMs, watch);
    function watch(): void {
      const leftMs = heardAt + client.silenceMs - clock.monotonic();
      if (leftMs > 0) cancelWatch = clock.after(leftMs, watch);
      else ending.abort(new Error(`It sent nothing for ${client.silenceMs / 1_000} s.`));
    }
    const cancel = (): void => {
      cancelWatch();
      ending.abort();
    };
    this.cancel = cancel;

    let description: string | undefined;
    const attempt: ConnectionAttempt = {
      signal: ending.signal,
      heard: () => {
        heardAt = clock.monotonic();
        if (ending.signal.aborted || heardAt - openedAt < PROOF_MS) return;
        if (this.unproven > MOST_UNPROVEN) health.set("connected", description);
        this.unproven = 0;
      },
      opened: (reason) => {
        if (ending.signal.aborted) return;
        heardAt = openedAt = clock.monotonic();
        description = reason;
        if (++this.unproven <= MOST_UNPROVEN) health.set("connected", description);
      },
    };
    const ended = await client.listen(attempt).catch((error: unknown) => error);
    const failure: unknown = ending.signal.aborted ? ending.signal.reason : ended;
    cancel();
    if (this.cancel !== cancel) return;

    if (clock.monotonic() - openedAt >= HELD_MS) this.failures = [];
    const { delayMs, needsOperator } = client.retry(failure, this.failures);
    this.failures = [...this.failures.slice(-FAILURES_KEPT), failure];
    this.cancel = clock.after(delayMs, () => void this.keepListening());
    log.warn({ source: health.label.name, cause: messageOf(failure), delayMs }, "a post source is not connected");
    if (needsOperator) health.set("down", messageOf(failure), clock.now() + delayMs);
    else health.lose(messageOf(failure), clock.now() + delayMs);
  }
}
