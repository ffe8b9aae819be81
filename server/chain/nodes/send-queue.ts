import { LRUCache } from "lru-cache";
import type { Cancel, Clock } from "../../../protocol/base/clock";
import { backOffMs } from "../../../protocol/base/back-off";
import { isLimited, rateLimited } from "./node-error";

const KINDS = ["sale", "buy", "other"] as const;

/** Decides a transaction's place, if it has to wait. */
export interface SendHint {
  kind?: (typeof KINDS)[number];
  stillWanted?: () => boolean;
}

interface Send extends SendHint {
  params: unknown[];
  since: number;
  /** Everyone who asked for these bytes while they waited. */
  callers: { resolve: (result: unknown) => void; reject: (error: unknown) => void }[];
}

/** Providers count sends per second. The extra 20 ms allows for network jitter. */
const WINDOW_MS = 1_020;
const FIRST_PAUSE_MS = 250;
/** Half a blockhash's life. A transaction that is still wanted after this is sent again by its caller. */
const PATIENCE_MS = 15_000;

/** Sends to one node without delay. Sends that it rate-limits are queued, and go out as fast as its plan allows. */
export class SendQueue {
  /** These two are keyed by the transaction's bytes. */
  private readonly waiting = new Map<unknown, Send>();
  private readonly acceptedAt = new LRUCache<string, number>({ max: 1_000 });
  private paused = false;
  private pauses = 0;
  private cancelWake: Cancel | undefined;

  constructor(
    private readonly transmit: (params: unknown[]) => Promise<unknown>,
    private readonly clock: Clock,
  ) {}

  send(params: unknown[], { kind, stillWanted }: SendHint = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const send = { kind, stillWanted, params, since: this.clock.monotonic(), callers: [{ resolve, reject }] };
      if (this.waiting.size === 0) this.attempt(send);
      else this.enqueue(send);
    });
  }

  private attempt(send: Send): void {
    const sentAt = this.clock.monotonic();
    this.transmit(send.params).then(
      (result) => {
        this.acceptedAt.set(String(send.params[0]), sentAt);
        this.pauses = 0;
        for (const { resolve } of send.callers) resolve(result);
        // Release two for each one accepted, so that the queue empties quickly once the node has room.
        if (!this.paused) this.release(2);
      },
      (error: unknown) => {
        if (!isLimited(error)) return send.callers.forEach(({ reject }) => reject(error));
        this.enqueue(send);
        if (!this.paused) this.pause();
      },
    );
  }

  private enqueue(send: Send): void {
    const same = this.waiting.get(send.params[0]);
    if (same) same.callers.push(...send.callers);
    else this.waiting.set(send.params[0], send);
  }

  /** The pause ignores `Retry-After` and never lasts much over a second, because an exit cannot wait. */
  private pause(): void {
    const now = this.clock.monotonic();
    const counted = [...this.acceptedAt.values()].filter((at) => at > now - WINDOW_MS);
    this.paused = true;
    const pauseMs = backOffMs({ first: FIRST_PAUSE_MS, most: WINDOW_MS }, this.pauses++, this.clock.jitter());
    this.wakeAfter(counted.length > 0 ? Math.min(...counted) + WINDOW_MS - now : pauseMs);
  }

  private wakeAfter(delayMs: number): void {
    this.cancelWake?.();
    this.cancelWake = this.clock.after(delayMs, () => {
      this.paused = false;
      this.release(1);
    });
  }

  private release(count: number): void {
    if (this.waiting.size === 0) return;
    for (const [bytes, { since, stillWanted, callers }] of this.waiting) {
      if (this.clock.monotonic() - since < PATIENCE_MS && stillWanted?.() !== false) continue;
      this.waiting.delete(bytes);
      for (const { reject } of callers) reject(rateLimited());
    }
    const rank = ({ params, kind = "other" }: Send): number =>
      (this.acceptedAt.has(String(params[0])) ? KINDS.length : 0) + KINDS.indexOf(kind);
    for (const send of [...this.waiting.values()]
      .sort((a, b) => rank(a) - rank(b) || a.since - b.since)
      .slice(0, count)) {
      this.waiting.delete(send.params[0]);
      this.attempt(send);
    }
    // A send that hangs or fails must not hold up the rest.
    if (this.waiting.size > 0) this.wakeAfter(WINDOW_MS);
  }
}
