import type { Cancel } from "../../protocol/clock";
import type { LinkState } from "../../protocol/instance";
import { addsMint, type Post, type QuotedPost } from "../../protocol/post";
import { RecentMap } from "../../protocol/recent-map";
import { Signal } from "../../protocol/signal";
import type { ImageLinks } from "../media/image-links";
import type { PostSource } from "./source";

const POSTS_KEPT = 5_000;
const RECENT_POSTS = 200;

/** Merges the sources into one feed with no repeats. */
export class PostFeed {
  readonly arrived = new Signal<Post>();
  /** Posts that were missed have been added. */
  readonly caughtUp = new Signal();
  private readonly posts = new RecentMap<string, Post>(POSTS_KEPT);

  constructor(
    private readonly sources: readonly PostSource[],
    private readonly images: ImageLinks,
  ) {}

  get state(): LinkState {
    if (this.sources.length === 0) return "off";
    return this.sources.some(({ state }) => state === "connected") ? "connected" : "connecting";
  }

  start(): Cancel {
    const stops = this.sources.map((source) => source.start((posts, missed) => this.add(posts, missed)));
    return () => stops.forEach((stop) => stop());
  }

  get(id: string): Post | undefined {
    return this.posts.get(id);
  }

  /** Newest first. */
  recent(): Post[] {
    const latest = [...this.posts.values()].slice(-RECENT_POSTS).reverse();
    return latest.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  }

  private add(posts: Post[], missed: boolean): void {
    for (const received of posts) {
      const known = this.posts.get(received.id_str);
      if (known && !addsMint(received, known)) continue;
      const quoted_tweet = received.quoted_tweet && this.withSafeImages(received.quoted_tweet);
      const post = { ...received, ...this.withSafeImages(received), quoted_tweet };
      this.posts.set(post.id_str, post);
      if (!missed) this.arrived.emit(post);
    }
    if (missed && posts.length > 0) this.caughtUp.emit();
  }

  private withSafeImages(post: QuotedPost): QuotedPost {
    const link = (url: string): string => this.images.linkTo(url) ?? "";
    return {
      ...post,
      user: { ...post.user, profile_image_url_https: link(post.user.profile_image_url_https) },
      mediaDetails: post.mediaDetails.map((media) => ({ ...media, media_url_https: link(media.media_url_https) })),
    };
  }
}
