import type { Cancel, Clock } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { SourceName, SourceState, SourceStatus } from "../../../protocol/posts/sources";
import { isoTime } from "../../store/database";

export interface SourceLabel {
  /** As `POST_SOURCES` and the API spell it. */
  name: SourceName;
  title: string;
}

/** Streams drop and reconnect all day. Only a longer break than this is worth an alert. */
const GRACE_MS = 15_000;
const DELAYS_KEPT = 51;

/** One source's state, the reason for it, and how late its posts are. */
export class SourceHealth {
  readonly changed = new Signal<SourceStatus>();
  state: SourceState = "connecting";
  /** Whether its first try has yet to succeed or fail. */
  isStarting = true;
  private reason: string | null = null;
  private since: number;
  private retryAt: number | null = null;
  private lastPostAt: number | null = null;
  private posts = 0;
  private readonly delaysMs: number[] = [];
  private cancelGrace: Cancel | undefined;

  constructor(
    readonly label: SourceLabel,
    private readonly clock: Clock,
  ) {
    this.since = clock.now();
  }

  set(state: SourceState, reason: string | null = null, retryAt: number | null = null): void {
    this.stop();
    this.enter(state, reason, retryAt);
  }

  /** Records a break. It counts as `down` unless the source reconnects soon. */
  lose(reason: string, retryAt: number): void {
    if (this.state === "down") return this.enter("down", reason, retryAt);
    this.enter("connecting", reason, retryAt);
    this.cancelGrace ??= this.clock.after(GRACE_MS, () => this.set("down", this.reason, this.retryAt));
  }

  /** `writtenAt` is null for a post whose time says nothing of the source's speed. */
  notePost(writtenAt: number | null): void {
    this.posts++;
    this.lastPostAt = this.clock.now();
    if (writtenAt === null) return;
    if (this.delaysMs.push(Math.max(0, this.lastPostAt - writtenAt)) > DELAYS_KEPT) this.delaysMs.shift();
  }

  status(): SourceStatus {
    const { label, state, reason, since, retryAt, lastPostAt, posts } = this;
    const delaysMs = [...this.delaysMs].sort((a, b) => a - b);
    return {
      ...label,
      state,
      reason,
      since: isoTime(since),
      retryAt: retryAt === null ? null : isoTime(retryAt),
      delayMs: delaysMs[Math.floor(delaysMs.length / 2)] ?? null,
      lastPostAt: lastPostAt === null ? null : isoTime(lastPostAt),
      posts,
    };
  }

  stop(): void {
    this.cancelGrace?.();
    this.cancelGrace = undefined;
  }

  private enter(state: SourceState, reason: string | null, retryAt: number | null): void {
    const isChange = state !== this.state;
    this.state = state;
    this.reason = reason;
    this.retryAt = retryAt;
    this.isStarting = false;
    if (!isChange) return;
    this.since = this.clock.now();
    this.changed.emit(this.status());
  }
}
