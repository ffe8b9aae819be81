import { type Cancel, type Clock, repeat } from "../../../protocol/base/clock";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import type { Subscription, Subscriptions } from "../../chain/subscriptions/node-socket";

export interface Stream extends Pick<Subscription, "method" | "params" | "onResult"> {
  /** The subscription is now complete and on time. Whatever came just before was missed. */
  onHeard: () => void;
  /** The subscription was refused, or the socket is silent or late. Anything that it still reports may be old. */
  onLost: () => void;
}

interface Entry {
  stream: Stream;
  accepted: boolean;
  heard: boolean;
}

const REVIEW_MS = 500;
const SILENCE_MS = 5_000;

/**
 * Tells each of the market's subscriptions whether it can be trusted, so that silence means that nothing has happened.
 */
export class MarketSocket {
  private readonly entries = new Set<Entry>();
  private reportedAt = -Infinity;

  constructor(
    private readonly subscriptions: Subscriptions,
    private readonly heartbeat: Pick<Heartbeat, "dead" | "late">,
    private readonly clock: Clock,
  ) {}

  start(): Cancel {
    return repeat(this.clock, REVIEW_MS, () => this.entries.forEach((entry) => this.review(entry)));
  }

  subscribe(stream: Stream): Cancel {
    const entry = { stream, accepted: false, heard: false };
    this.entries.add(entry);
    const unsubscribe = this.subscriptions.subscribe({
      method: stream.method,
      params: stream.params,
      onResult: (result) => {
        this.reportedAt = this.clock.monotonic();
        stream.onResult(result);
      },
      onActive: () => {
        entry.accepted = true;
        this.review(entry, true);
      },
      onRefused: () => {
        entry.accepted = false;
        this.review(entry);
      },
    });
    return () => {
      this.entries.delete(entry);
      unsubscribe();
    };
  }

  private review(entry: Entry, anew = false): void {
    // A node that refuses to report slots may still report everything else.
    const silent = this.heartbeat.dead && this.clock.monotonic() - this.reportedAt >= SILENCE_MS;
    const wasHeard = entry.heard;
    entry.heard = entry.accepted && !silent && !this.heartbeat.late;
    if (entry.heard && (anew || !wasHeard)) entry.stream.onHeard();
    else if (wasHeard && !entry.heard) entry.stream.onLost();
  }
}
