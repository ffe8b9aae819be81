import { type Cancel, type Clock, together } from "../../protocol/base/clock";
import { type Author, authorOf } from "../../protocol/posts/tiers";
import type { TradedPost } from "../../protocol/trading/trade-context";
import { attempt, type Log } from "../base/log";
import { SerialQueues } from "../base/queues";
import type { Outbox } from "../execution/outbox";
import type { PostFeed } from "../posts/feed/post-feed";
import { type Database, isoTime } from "../store/database";
import type { TradedPostsTable } from "../store/schema";

interface Parts {
  db: Database;
  posts: PostFeed;
  outbox: Outbox;
  clock: Clock;
  log: Log;
}

function toTradedPost(row: TradedPostsTable): TradedPost {
  return {
    id: row.id,
    network: row.network,
    authorId: row.author_id,
    authorHandle: row.author_handle,
    authorName: row.author_name,
    text: row.text,
    url: row.url,
    postedAt: row.posted_at,
    deletedAt: row.deleted_at,
  };
}

interface KnownPost {
  author: Author;
  postedAt: string;
  isDeleted: boolean;
}

/** Copies of the posts that users traded on, since the feed forgets them. */
export class TradedPosts {
  /** By post id, so that no order or exit waits for a read. */
  private readonly known = new Map<string, KnownPost>();
  /** One queue, so that a deletion never overtakes the copy that it must empty. */
  private readonly turns = new SerialQueues();

  constructor(private readonly parts: Parts) {}

  async load(): Promise<void> {
    const columns = ["id", "network", "author_id", "author_handle", "posted_at", "deleted_at"] as const;
    for (const row of await this.parts.db.selectFrom("traded_posts").select(columns).execute()) {
      const author = { network: row.network, handle: row.author_handle, id: row.author_id ?? undefined };
      this.known.set(row.id, {
        author,
        postedAt: row.posted_at,
        isDeleted: row.deleted_at !== null || this.isDeleted(row.id),
      });
    }
  }

  start(): Cancel {
    const { outbox, posts } = this.parts;
    return together(
      // An order is announced only after it has been sent.
      outbox.updated.listen(({ user_id, post_id }) => post_id && this.keep(user_id, post_id)),
      posts.deleted.listen((ids) => this.noteDeleted(ids.filter((id) => this.known.has(id)))),
    );
  }

  idle(): Promise<void> {
    return this.turns.idle();
  }

  authorOf(postId: string): string | undefined {
    return this.parts.posts.get(postId)?.user.screen_name ?? this.known.get(postId)?.author.handle;
  }

  get(postId: string): KnownPost | undefined {
    return this.known.get(postId);
  }

  isDeleted(postId: string | null | undefined): boolean {
    if (!postId) return false;
    return this.known.get(postId)?.isDeleted === true || this.parts.posts.deletionOf(postId) !== undefined;
  }

  /** Copies the post, if the feed has it. The first copy stands, since that is what the user read. */
  keep(userId: string, postId: string): void {
    const { posts, clock } = this.parts;
    // It may have been deleted while the order was being signed.
    const post = posts.get(postId) ?? posts.deletionOf(postId)?.post;
    if (!post) return;
    const isDeleted = this.isDeleted(postId);
    const { network = "x", id_str: authorId = null, screen_name: handle, name } = post.user;
    this.known.set(postId, { author: authorOf(post.user), postedAt: post.created_at, isDeleted });
    const insert = this.parts.db.insertInto("traded_posts").values({
      id: postId,
      user_id: userId,
      network,
      author_id: authorId,
      author_handle: handle,
      author_name: name,
      text: isDeleted ? null : post.text,
      url: post.url,
      posted_at: post.created_at,
      deleted_at: isDeleted ? isoTime(clock.now()) : null,
    });
    this.write("keep a traded post", () => insert.onConflict((conflict) => conflict.doNothing()).execute());
  }

  async find(userId: string, postId: string): Promise<TradedPost | undefined> {
    const query = this.parts.db.selectFrom("traded_posts").selectAll().where("id", "=", postId);
    const row = await this.turns.run("", () => query.where("user_id", "=", userId).executeTakeFirst());
    return row && toTradedPost(row);
  }

  private noteDeleted(postIds: string[]): void {
    if (postIds.length === 0) return;
    for (const post of postIds.flatMap((id) => this.known.get(id) ?? [])) post.isDeleted = true;
    const { db, clock } = this.parts;
    const update = db.updateTable("traded_posts").set({ text: null, deleted_at: isoTime(clock.now()) });
    const stillThere = update.where("id", "in", postIds).where("deleted_at", "is", null);
    this.write("drop a deleted post's text", () => stillThere.execute());
  }

  private write(what: string, task: () => Promise<unknown>): void {
    void attempt(this.parts.log, what, this.turns.run("", task));
  }
}
