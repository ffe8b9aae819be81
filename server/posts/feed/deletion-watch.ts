import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import type { AwaitedPost, DeletionCheck } from "../sources/source";
import { WEBHOOK } from "../webhook/webhook";
import type { PostFeed } from "./post-feed";

const CHECK_MS = 15_000;

/**
 * Looks up the posts whose deletion something waits for, and tells the feed of those that are gone. A stream is faster,
 * but misses what happens while it or the server is down, and X's filtered stream reports no deletions at all.
 */
export class DeletionWatch {
  /** What `problemOf` says may have changed. */
  readonly changed = new Signal();
  /** Why each check last failed. */
  private readonly failures = new Map<DeletionCheck, string>();
  private readonly stopped = new AbortController();

  constructor(
    private readonly feed: PostFeed,
    private readonly clock: Clock,
    /** Only posts that the server has seen: a made-up id would be looked up as deleted. */
    private readonly awaited: () => AwaitedPost[],
  ) {}

  start(): Cancel {
    const { feed, clock, stopped } = this;
    const checks = new Set(feed.feeds.flatMap(({ deletionCheck }) => deletionCheck ?? []));
    for (const check of checks) void this.run(check);
    return together(
      ...[...checks].map((check) => repeat(clock, CHECK_MS, () => this.run(check))),
      feed.sourceChanged.listen(() => this.changed.emit()),
      () => stopped.abort(),
    );
  }

  /** Why this post's deletion might go unnoticed. */
  problemOf(id: string): string | null {
    const { feeds } = this.feed;
    const sources = feeds.filter(({ deletionCheck }) => deletionCheck?.covers(id));
    const [first] = sources;
    if (!first?.deletionCheck) {
      const hasWebhook = feeds.some(({ health }) => health.label.name === WEBHOOK.name && health.state !== "off");
      return hasWebhook
        ? "Only the webhook could report the deletion, and its sender may not."
        : "No source that is on reports that post's deletion.";
    }
    const failure = this.failures.get(first.deletionCheck);
    if (failure !== undefined) return `The post cannot be looked up. ${failure}`;
    const isHeard = sources.some(({ health }) => health.state === "connected" || health.state === "idle");
    return isHeard ? null : `${first.health.label.title} is not connected.`;
  }

  private async run(check: DeletionCheck): Promise<void> {
    const { signal } = this.stopped;
    const awaited = new Map(this.awaited().map((post) => [post.id, post]));
    this.feed.awaited = new Set(awaited.keys());
    const posts = [...awaited.values()].filter(({ id }) => check.covers(id));
    const before = this.failures.get(check);
    let gone: string[] = [];
    try {
      if (posts.length > 0) gone = await check.goneAmong(posts, signal);
      this.failures.delete(check);
    } catch (error) {
      this.failures.set(check, messageOf(error));
    }
    if (signal.aborted) return;
    this.feed.remove(gone);
    if (this.failures.get(check) !== before) this.changed.emit();
  }
}
