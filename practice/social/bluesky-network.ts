import { Signal } from "../../protocol/base/signal";
import type { Author } from "./cast";

export interface JetstreamEvent {
  did: string;
  time_us: number;
  kind: "commit" | "identity" | "account";
  commit?: { operation: string; collection: string; rkey: string; record?: object };
  account?: { active: boolean };
}

const EVENTS_KEPT = 300;

/** Made-up Bluesky posts, written out as Jetstream would. */
export class BlueskyNetwork {
  readonly happened = new Signal<JetstreamEvent>();
  /** Oldest first. */
  readonly events: JetstreamEvent[] = [];
  private serial = 0;

  /** Returns the post's key. `more` is added to its record. */
  publish({ id: did }: Pick<Author, "id">, text: string, timeMs: number, more: object = {}): string {
    const collection = "app.bsky.feed.post";
    const rkey = `${Math.floor(timeMs).toString(32)}${(this.serial++).toString(32).padStart(4, "2")}`;
    const record = { $type: collection, createdAt: new Date(timeMs).toISOString(), text, ...more };
    const commit = { operation: "create", collection, rkey, record };
    this.add({ did, time_us: Math.floor(timeMs * 1_000), kind: "commit", commit });
    return rkey;
  }

  add(event: JetstreamEvent): void {
    if (this.events.push(event) > EVENTS_KEPT) this.events.shift();
    this.happened.emit(event);
  }
}
