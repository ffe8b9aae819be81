import type { Post, PostUser, QuotedPost, SmartFollower } from "../../../protocol/posts/post";
import type { ImageLinks } from "../../media/image-links";
import type { SmartFollowers } from "../followers/smart-followers";

export type FollowerLookup = Pick<SmartFollowers, "of">;

/** Without a limit, the recent posts' profiles could overflow a socket's buffer. */
const SMART_FOLLOWERS_SENT = 20;

/** Makes a post fit for a browser: pictures from addresses that it may load, and the author's smart followers. */
export class PostPresenter {
  private readonly shown = new WeakMap<Post, { post: Post; followers: number | undefined }>();

  constructor(
    private readonly images: ImageLinks,
    private readonly smartFollowers: FollowerLookup,
  ) {}

  present(received: Post): Post {
    const followers = this.followersOf(received.user)?.length;
    const cached = this.shown.get(received);
    if (cached && cached.followers === followers) return cached.post;
    const { quoted_tweet: quoted } = received;
    const post = { ...received, ...this.part(received), quoted_tweet: quoted && this.part(quoted) };
    this.shown.set(received, { post, followers });
    return post;
  }

  private part(post: QuotedPost): QuotedPost {
    const followers = this.followersOf(post.user);
    return {
      ...post,
      user: {
        ...post.user,
        profile_image_url_https: this.link(post.user.profile_image_url_https),
        smart_followers: followers && this.shortList(followers),
        smart_follower_count: followers && followers.length > SMART_FOLLOWERS_SENT ? followers.length : undefined,
      },
      mediaDetails: post.mediaDetails.map((media) => ({ ...media, media_url_https: this.link(media.media_url_https) })),
    };
  }

  private followersOf({ network, id_str }: PostUser): SmartFollower[] | null {
    return network === undefined && id_str !== undefined ? this.smartFollowers.of(id_str) : null;
  }

  private shortList(followers: SmartFollower[]): SmartFollower[] {
    return followers
      .slice(0, SMART_FOLLOWERS_SENT)
      .map((follower) => ({ ...follower, image: this.link(follower.image) }));
  }

  private link(url: string): string {
    return this.images.linkTo(url) ?? "";
  }
}
