import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import type { TradedPosts } from "../../orders/traded-posts";
import type { OpenPosition } from "../../positions/ledger";
import type { PositionStore } from "../../positions/position-store";
import type { TradeContext } from "../../positions/trade-context";
import { DeletionWatch } from "../../posts/feed/deletion-watch";
import type { PostFeed } from "../../posts/feed/post-feed";
import type { AwaitedPost } from "../../posts/sources/source";
import type { ExitRunner, PositionExits } from "./exit-runner";
import { armedLevels } from "./levels";

export interface PostLevelParts {
  posts: PostFeed;
  tradedPosts: TradedPosts;
  positionStore: PositionStore;
  clock: Clock;
}

/** Watches the posts of the positions that have a "Post deleted" level armed. */
export class PostLevel {
  private readonly watch: DeletionWatch;

  constructor(
    private readonly parts: PostLevelParts,
    private readonly runner: ExitRunner,
  ) {
    this.watch = new DeletionWatch(parts.posts, parts.clock, () => this.awaited());
  }

  start(): Cancel {
    const { runner, watch } = this;
    return together(
      this.parts.posts.deleted.listen((ids) => {
        for (const { exits, postId } of this.waiting()) if (ids.includes(postId)) runner.markChanged(exits);
      }),
      watch.changed.listen(() => this.waiting().forEach(({ exits }) => runner.viewChanged.emit(exits.userId))),
      watch.start(),
    );
  }

  /** Why the level might not fire for a position with this context. */
  problemOf(context: TradeContext): string | null {
    const { postId } = context;
    if (postId === null) return "This position was not bought on a post, so “Post deleted” cannot fire.";
    if (this.parts.tradedPosts.isDeleted(postId)) return null;
    const problem = this.wasSeen(context) ? this.watch.problemOf(postId) : "The server never saw the post.";
    return problem && `“Post deleted” may not fire. ${problem}`;
  }

  private wasSeen({ postId, postAuthor }: TradeContext): boolean {
    return (postAuthor ?? this.parts.tradedPosts.authorOf(postId ?? "")) !== undefined;
  }

  private waiting(): { exits: PositionExits; position: OpenPosition; postId: string }[] {
    return this.runner.all().flatMap((exits) => {
      const { position } = this.parts.positionStore.get(exits.walletId, exits.mint);
      const postId = position?.context.postId;
      return postId && armedLevels(exits.state).some(({ id }) => id === "post_deleted")
        ? { exits, position, postId }
        : [];
    });
  }

  private awaited(): AwaitedPost[] {
    return this.waiting()
      .filter(({ position, postId }) => this.wasSeen(position.context) && !this.parts.tradedPosts.isDeleted(postId))
      .map(({ position, postId }) => ({ id: postId, seenAt: Date.parse(position.boughtAt ?? position.openedAt) }));
  }
}
