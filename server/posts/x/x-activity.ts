import { LRUCache } from "lru-cache";
import { type Cancel, together } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import type { Post } from "../../../protocol/posts/post";
import { lacksLauncher } from "../feed/believe";
import type { DeletionCheck, PostSink, PostSource } from "../sources/source";
import { SourceHealth } from "../sources/source-health";
import type { XAccount } from "./x-account";
import { readActivity } from "./x-activity-event";
import { XError } from "./x-api";
import { catchUp } from "./x-catch-up";
import { IDS_PER_LOOKUP } from "./x-lookup";
import { toPosts, writtenAt } from "./x-post";
import { XStream } from "./x-stream";
import type { XSubscriptions } from "./x-subscriptions";

export const X_ACTIVITY = { name: "x-activity", title: "X Activity API" };

/** X allows 3,500 lookups in 15 minutes, which is one every 257 ms. */
const LOOKUP_PAUSE_MS = 300;
const LOOKUP_RETRY_MS = 5_000;
const MOST_TRIES = 3;
const MOST_WAITING = 1_000;
/** Long enough for every retry of a lookup that fails quickly, but not for one that hangs or is rate-limited. */
const LONGEST_HOLD_MS = 12_000;

interface Unfilled {
  tries: number;
  /** A post held back until the lookup says which author to show it under. */
  held?: Post;
}

/** X's Activity API. It is the fastest, but its posts lack details: each is shown at once and completed by a lookup. */
export class XActivity implements PostSource {
  readonly health: SourceHealth;
  readonly deletionCheck: DeletionCheck;
  private readonly unfilled = new LRUCache<string, Unfilled>({ max: MOST_WAITING });
  private readonly stopped = new AbortController();
  /** Set while a lookup is in flight, and for the pause after it. */
  private cancelPause: Cancel | undefined;

  constructor(
    private readonly x: XAccount,
    private readonly subscriptions: XSubscriptions,
    /** Whether to search for what was missed. The filtered stream does so itself, if it is on. */
    private readonly catchesUp: boolean,
  ) {
    this.health = new SourceHealth(X_ACTIVITY, x.clock);
    this.deletionCheck = x.postLookup.deletionCheck;
  }

  start(sink: PostSink): Cancel {
    const { x, subscriptions } = this;
    const stream = new XStream(
      {
        route: "GET /2/activity/stream",
        // X has no call that ends this stream alone.
        clearRoute: "DELETE /2/connections/all",
        changes: [subscriptions.job.ran, subscriptions.grew],
        isIdle: () => subscriptions.areNone,
        take: (json) => this.take(json, sink),
        opened: (heardAt, signal) => {
          const terms = x.list.all("x").flatMap(({ account_id: id }) => (id === null ? [] : `from:${id}`));
          if (this.catchesUp) void catchUp(x, sink, { terms, heardAt, signal });
        },
      },
      this.health,
      x,
    );
    return together(stream.start(), () => {
      this.stopped.abort();
      this.cancelPause?.();
    });
  }

  private take(json: unknown, sink: PostSink): void {
    const { created, deletedId } = readActivity(json);
    if (deletedId !== undefined) sink.remove([deletedId]);
    const [sent] = created?.data ?? [];
    const [post] = created ? toPosts(created, this.x.launcher) : [];
    if (!created || !sent || !post) return;
    this.health.notePost(writtenAt(sent));
    const held = lacksLauncher(post, this.x.launcher) ? post : undefined;
    if (!held) sink.add([post], { partial: true });
    this.x.spending.chargePosts(created);
    this.unfilled.set(sent.id, { tries: 0, held });
    if (held) this.x.clock.after(LONGEST_HOLD_MS, () => this.giveUpOn(sent.id, sink));
    if (!this.cancelPause) void this.fillIn(sink);
  }

  private giveUpOn(id: string, sink: PostSink): void {
    const held = this.unfilled.get(id)?.held;
    this.unfilled.delete(id);
    if (held && !this.stopped.signal.aborted) sink.add([held], { partial: true });
  }

  private async fillIn(sink: PostSink): Promise<void> {
    const { postLookup, spending, launcher, clock, log } = this.x;
    const { signal } = this.stopped;
    for (const [id, { held }] of [...this.unfilled])
      if (!held && sink.get(id) && !sink.isPartial(id)) this.unfilled.delete(id);
    const batch = [...this.unfilled].slice(0, IDS_PER_LOOKUP).reverse();
    this.cancelPause = batch.length === 0 ? undefined : () => undefined;
    if (batch.length === 0) return;

    let pauseMs = LOOKUP_PAUSE_MS;
    try {
      // The posts themselves are already paid for, but their authors and quotes may cost more.
      if (!spending.isCapped) {
        const payload = await postLookup.byIds(
          batch.map(([id]) => id),
          signal,
        );
        sink.add(toPosts(payload, launcher));
        for (const { id } of payload.data) this.unfilled.delete(id);
      }
    } catch (error) {
      if (!signal.aborted) log.warn({ cause: messageOf(error) }, "could not fill in posts");
      pauseMs = (error instanceof XError ? error.waitMs : null) ?? LOOKUP_RETRY_MS;
    }
    if (signal.aborted) return;
    for (const [id, waiting] of batch) if (++waiting.tries >= MOST_TRIES) this.giveUpOn(id, sink);
    this.cancelPause = clock.after(pauseMs, () => void this.fillIn(sink));
  }
}
