import { LRUCache } from "lru-cache";
import { type Cancel, together } from "../../../protocol/base/clock";
import { obtain } from "../../../protocol/base/obtain";
import { Signal } from "../../../protocol/base/signal";
import type { LinkState } from "../../../protocol/instance/instance";
import type { Post } from "../../../protocol/posts/post";
import { addsMint, idsOf } from "../../../protocol/posts/post-facts";
import type { SourceStatus } from "../../../protocol/posts/sources";
import type { Delivery, PostSink, PostSource } from "../sources/source";
import { type Copy, merged, readsTheSame } from "./merge";
import type { PostPresenter } from "./presenter";

const POSTS_KEPT = 5_000;
const RECENT_POSTS = 200;
const DELETIONS_KEPT = 5_000;
const RECENT_DELETIONS = 500;

/** Merges the sources into one feed with no repeats. */
export class PostFeed implements PostSink {
  /** Every copy that a source brings, repeats and missed posts too, merged with what was known. It is told first. */
  readonly delivered = new Signal<{ post: Post; missed: boolean }>();
  readonly arrived = new Signal<Post>();
  /** A post has been edited, or a fuller copy has filled it in. */
  readonly updated = new Signal<Post>();
  readonly deleted = new Signal<string[]>();
  /** Posts that were missed have been added. */
  readonly caughtUp = new Signal();
  /** A source has entered another state. */
  readonly sourceChanged = new Signal<SourceStatus>();
  /** The ids of the posts whose deletion something waits for. */
  awaited: ReadonlySet<string> = new Set();
  /** Read with `peek`, so that the posts stay in the order in which they arrived. */
  private readonly copies = new LRUCache<string, Copy>({ max: POSTS_KEPT, dispose: (copy) => this.forget(copy) });
  /** By the id of the post that they quote. An exit may wait for a deletion, which must not search the whole feed. */
  private readonly quoting = new Map<string, Set<Copy>>();
  /** From a post's other ids to the one that it is kept under. */
  private readonly aliases = new Map<string, string>();
  /** A slower source may bring a post after a faster one has said that it is gone, and a buy may still be made on it. */
  private readonly deletions = new LRUCache<string, { post?: Post }>({ max: DELETIONS_KEPT });

  constructor(
    readonly feeds: readonly PostSource[],
    private readonly presenter: PostPresenter,
  ) {}

  /** `connected` once every source has had its first try, for as long as any of them works. */
  get state(): LinkState {
    const inUse = this.feeds.map(({ health }) => health).filter(({ state }) => state !== "off" && state !== "idle");
    if (inUse.length === 0) return "off";
    const works = inUse.some(({ state }) => state === "connected") && !inUse.some(({ isStarting }) => isStarting);
    return works ? "connected" : "connecting";
  }

  start(): Cancel {
    return together(
      ...this.feeds.flatMap((source) => [
        source.health.changed.listen((status) => this.sourceChanged.emit(status)),
        source.start(this),
        () => source.health.stop(),
      ]),
    );
  }

  sources(): SourceStatus[] {
    return this.feeds.map(({ health }) => health.status());
  }

  /** As it was received, by any of its ids. */
  get(id: string): Post | undefined {
    return this.copyOf(id)?.post;
  }

  /** As clients see it. */
  shown(id: string): Post | undefined {
    const post = this.get(id);
    return post && this.presenter.present(post);
  }

  isPartial(id: string): boolean {
    return this.copyOf(id)?.partial ?? false;
  }

  isAwaited(id: string): boolean {
    return this.awaited.has(id);
  }

  /** Set for a post that was deleted lately, with the post if the feed had it. */
  deletionOf(id: string): { post?: Post } | undefined {
    return this.deletions.peek(id);
  }

  /** Newest first. */
  recent(): Post[] {
    const latest = [...this.copies.values()].slice(0, RECENT_POSTS);
    return latest
      .map(({ post }) => this.presenter.present(post))
      .sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  }

  /** As they were received, in that order. */
  since(time: number): Post[] {
    return [...this.copies.rvalues()].flatMap((copy) =>
      copy && Date.parse(copy.post.created_at) >= time ? copy.post : [],
    );
  }

  /** Sent to a reconnecting browser, which may have missed them. */
  recentDeletions(): string[] {
    return [...this.deletions.rkeys()].slice(-RECENT_DELETIONS);
  }

  add(posts: Post[], { missed = false, partial = false }: Delivery = {}): void {
    let caughtUp = false;
    for (const received of posts) {
      const ids = idsOf(received);
      if (ids.some((id) => this.deletions.has(id))) continue;
      const quoteIsGone = this.deletions.has(received.quoted_tweet?.id_str ?? "");
      const copy = { post: quoteIsGone ? { ...received, quoted_tweet: undefined } : received, partial };
      const known = ids.map((id) => this.copyOf(id)).find(Boolean);
      if (known) {
        this.fillIn(known, copy);
        this.delivered.emit({ post: known.post, missed });
        continue;
      }
      this.copies.set(received.id_str, copy);
      this.index(copy);
      this.delivered.emit({ post: copy.post, missed });
      if (missed) caughtUp = true;
      else this.arrived.emit(this.presenter.present(copy.post));
    }
    if (caughtUp) this.caughtUp.emit();
  }

  remove(ids: string[]): void {
    const gone = new Set(ids.filter((id) => !this.deletions.has(id)));
    if (gone.size === 0) return;
    for (const id of gone) this.deletions.set(id, {});
    for (const post of [...gone].flatMap((id) => this.get(id) ?? [])) {
      this.copies.delete(post.id_str);
      for (const id of idsOf(post)) {
        gone.add(id);
        this.deletions.set(id, { post });
      }
    }
    for (const id of gone) {
      for (const copy of this.quoting.get(id) ?? []) copy.post = { ...copy.post, quoted_tweet: undefined };
      this.quoting.delete(id);
    }
    this.deleted.emit([...gone]);
  }

  private fillIn(known: Copy, copy: Copy): void {
    const before = known.post;
    const { post, partial } = merged(known, copy);
    known.partial = partial;
    if (readsTheSame(before, post)) return;
    this.forgetQuote(known);
    known.post = post;
    this.index(known);
    (addsMint(post, before) ? this.arrived : this.updated).emit(this.presenter.present(post));
  }

  private copyOf(id: string): Copy | undefined {
    return this.copies.peek(this.aliases.get(id) ?? id);
  }

  private index(copy: Copy): void {
    const { id_str, other_ids = [], quoted_tweet } = copy.post;
    for (const id of other_ids) this.aliases.set(id, id_str);
    if (quoted_tweet) obtain(this.quoting, quoted_tweet.id_str, () => new Set<Copy>()).add(copy);
  }

  private forget(copy: Copy): void {
    for (const id of copy.post.other_ids ?? []) this.aliases.delete(id);
    this.forgetQuote(copy);
  }

  private forgetQuote(copy: Copy): void {
    const id = copy.post.quoted_tweet?.id_str ?? "";
    const others = this.quoting.get(id);
    if (others?.delete(copy) && others.size === 0) this.quoting.delete(id);
  }
}
