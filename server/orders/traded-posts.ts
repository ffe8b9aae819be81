import { type Cancel, type Clock, together } from "../../protocol/base/clock";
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

/** Copies of the posts that users traded on, since the feed forgets them. */
export class TradedPosts {
  /** Handles by post id, so that an order learns its author with no read. */
  private readonly authors = new Map<string, string>();
  /** One queue, so that a deletion never overtakes the copy that it must empty. */
  private readonly turns = new SerialQueues();

  constructor(private readonly parts: Parts) {}

  async load(): Promise<void> {
    const rows = await this.parts.db.selectFrom("traded_posts").select(["id", "author_handle"]).execute();
    for (const { id, author_handle } of rows) this.authors.set(id, author_handle);
  }

  start(): Cancel {
    const { outbox, posts } = this.parts;
    return together(
      // An order is announced only after it has been sent.
      outbox.updated.listen(({ user_id, post_id }) => post_id && this.keep(user_id, post_id)),
      posts.deleted.listen((ids) => this.dropTexts(ids.filter((id) => this.authors.has(id)))),
    );
  }

  idle(): Promise<void> {
    return this.turns.idle();
  }

  authorOf(postId: string): string | undefined {
    return this.parts.posts.get(postId)?.user.screen_name ?? this.authors.get(postId);
  }

  /** Copies the post, if the feed has it. The first copy stands, since that is what the user read. */
  keep(userId: string, postId: string): void {
    const post = this.parts.posts.get(postId);
    if (!post) return;
    const { network = "x", id_str: authorId = null, screen_name: handle, name } = post.user;
    this.authors.set(postId, handle);
    const insert = this.parts.db.insertInto("traded_posts").values({
      id: postId,
      user_id: userId,
      network,
      author_id: authorId,
      author_handle: handle,
      author_name: name,
      text: post.text,
      url: post.url,
      posted_at: post.created_at,
    });
    this.write("keep a traded post", () => insert.onConflict((conflict) => conflict.doNothing()).execute());
  }

  async find(userId: string, postId: string): Promise<TradedPost | undefined> {
    const query = this.parts.db.selectFrom("traded_posts").selectAll().where("id", "=", postId);
    const row = await this.turns.run("", () => query.where("user_id", "=", userId).executeTakeFirst());
    return row && toTradedPost(row);
  }

  private dropTexts(postIds: string[]): void {
    if (postIds.length === 0) return;
    const { db, clock } = this.parts;
    const update = db.updateTable("traded_posts").set({ text: null, deleted_at: isoTime(clock.now()) });
    const stillThere = update.where("id", "in", postIds).where("deleted_at", "is", null);
    this.write("drop a deleted post's text", () => stillThere.execute());
  }

  private write(what: string, task: () => Promise<unknown>): void {
    void attempt(this.parts.log, what, this.turns.run("", task));
  }
}
