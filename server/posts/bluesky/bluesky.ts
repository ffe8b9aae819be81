import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { type Cancel, together } from "../../../protocol/base/clock";
import type { Post } from "../../../protocol/posts/post";
import { blueskyPostId } from "../../../protocol/posts/post-facts";
import { growingTo } from "../../base/cache-limit";
import { MINUTE_MS } from "../../base/durations";
import { Connection } from "../sources/connection";
import { type DeletionCheck, NEWS_MS, type PostSink, type PostSource, type SourceBasics } from "../sources/source";
import { SourceHealth } from "../sources/source-health";
import type { SyncJob } from "../sources/sync-job";
import type { Watched, WatchList } from "../watch-list/watch-list";
import { type WatchStatus, type Watcher, WATCHING } from "../watch-list/watch-list-sync";
import type { BlueskyApi } from "./bluesky-api";
import { blueskyDeletionCheck } from "./bluesky-deletions";
import { mentionsCoin, readCommit, withAuthor } from "./bluesky-post";
import { BlueskyProfiles } from "./bluesky-profiles";
import type { BlueskyEvent } from "./bluesky-schema";
import { Jetstream } from "./jetstream";

export const BLUESKY = { name: "bluesky", title: "Bluesky" };

/** An unknown follower count passes every filter, so a post waits this long for its author's. */
const PROFILE_PATIENCE_MS = 1_000;
/** Old posts imported from elsewhere arrive as new records, so age decides what is new. */
const BACKDATED_MS = 10 * MINUTE_MS;
const POSTS_REMEMBERED = 10_000;
const MOST_QUOTES_WAITING = 100;

interface BlueskyOptions extends SourceBasics {
  jetstreamUrls: string[];
  api: BlueskyApi;
  list: WatchList;
  /** Whether to show anybody's posts that mention a coin, besides those of the watched accounts. */
  showsCoinPosts(): boolean;
}

/** Bluesky's posts, from Jetstream: those of the watched accounts, or anybody's that mention a coin. */
export class Bluesky implements PostSource, Watcher {
  readonly network = "bluesky";
  readonly source = "bluesky";
  readonly health: SourceHealth;
  readonly lookup: SyncJob;
  readonly deletionCheck: DeletionCheck;
  private readonly profiles: BlueskyProfiles;
  /** Everybody's deletions arrive, and only those of posts that were passed on matter. */
  private readonly passedOn = new LRUCache<string, true>(growingTo(POSTS_REMEMBERED));
  private readonly quoteLookups = pLimit(2);
  private readonly stopped = new AbortController();
  private dids = new Set<string>();
  private coinPosts = false;
  /** What Jetstream saw before this is a replay. */
  private openedAt = 0;

  constructor(private readonly options: BlueskyOptions) {
    this.health = new SourceHealth(BLUESKY, options.clock);
    this.profiles = new BlueskyProfiles(options.api, options);
    this.deletionCheck = blueskyDeletionCheck(options.api, options.clock);
    this.lookup = this.profiles.lookupFor(options.list);
  }

  statusOf({ account_id }: Watched): WatchStatus {
    return this.dids.has(account_id ?? "") ? WATCHING : { state: "pending", reason: null };
  }

  start(sink: PostSink): Cancel {
    const { options, health } = this;
    const reader = {
      dids: () => (this.coinPosts ? [] : [...this.dids]),
      opened: () => {
        this.openedAt = options.clock.now();
        return this.describe();
      },
      take: (event: BlueskyEvent) => this.take(event, sink),
    };
    const link = new Connection(new Jetstream(options.jetstreamUrls, reader, options), health, options);
    const follow = (): void => {
      const before = `${this.describe()} ${reader.dids().join()}`;
      this.dids = new Set(options.list.all("bluesky").flatMap(({ account_id }) => account_id ?? []));
      this.coinPosts = options.showsCoinPosts();
      if (before !== `${this.describe()} ${reader.dids().join()}`) link.close();
      if (this.coinPosts || this.dids.size > 0) link.open();
      else if (this.lookup.problem === null) health.set("idle", "No Bluesky account is watched.");
      else health.set("down", this.lookup.problem);
    };
    // The lookup runs after every change to the list, so update the filter when it ends.
    return together(this.lookup.ran.listen(follow), () => {
      this.stopped.abort();
      link.close();
    });
  }

  private describe(): string {
    const { size } = this.dids;
    const watched = `the posts of ${size} watched account${size === 1 ? "" : "s"}`;
    const coins = "anybody's posts that hold a cashtag, a Solana address or a launchpad link";
    return `It shows ${this.coinPosts ? (size > 0 ? `${watched}, and ${coins}` : coins) : watched}.`;
  }

  private take(event: BlueskyEvent, sink: PostSink): void {
    const { did, kind, account } = event;
    if (kind === "identity") this.profiles.forget(did);
    if (account?.active === false) {
      const prefix = blueskyPostId(did, "");
      sink.remove([...this.passedOn.rkeys()].filter((id) => id.startsWith(prefix)));
    }
    const isWatched = this.dids.has(did);
    if (!isWatched && !this.coinPosts) return;
    const { post, quotes, deletedId } = readCommit(event);
    if (deletedId !== undefined && (isWatched || this.passedOn.has(deletedId) || sink.isAwaited(deletedId)))
      sink.remove([deletedId]);
    if (!post) return;
    const isRepeat = this.passedOn.has(post.id_str);
    if (isRepeat ? post.edited_at === undefined : !isWatched && !mentionsCoin(post)) return;
    this.passedOn.set(post.id_str, true);

    const seenAt = event.time_us / 1_000;
    const writtenAt = Date.parse(post.created_at);
    const isOld = seenAt < this.openedAt || seenAt - writtenAt > BACKDATED_MS;
    const missed = isOld && this.options.clock.now() - writtenAt > NEWS_MS;
    if (!isRepeat) this.health.notePost(isOld ? null : writtenAt);
    void this.passOn(did, post, quotes, (copy, partial) => {
      if (!this.stopped.signal.aborted) sink.add([copy], { missed, partial });
    });
  }

  private async passOn(
    did: string,
    bare: Post,
    quotes: string | undefined,
    deliver: (post: Post, partial: boolean) => void,
  ): Promise<void> {
    const { api, clock } = this.options;
    const { signal } = this.stopped;
    let profile = this.profiles.cached(did, signal);
    if (!profile) {
      const cancelPatience = clock.after(PROFILE_PATIENCE_MS, () => deliver(bare, true));
      profile = await this.profiles.fetch(did, signal);
      cancelPatience();
    }
    const post = profile ? withAuthor(bare, profile) : bare;
    deliver(post, !profile);
    if (quotes === undefined || this.quoteLookups.pendingCount > MOST_QUOTES_WAITING) return;
    // If the quote cannot be fetched, the post is shown without it.
    const quoted_tweet = await this.quoteLookups(() => api.post(quotes, signal)).catch(() => undefined);
    if (quoted_tweet) deliver({ ...post, quoted_tweet }, !profile);
  }
}
