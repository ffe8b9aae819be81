import { ImageLinks } from "../../../server/media/image-links";
import { PostFeed } from "../../../server/posts/feed/post-feed";
import { type FollowerLookup, PostPresenter } from "../../../server/posts/feed/presenter";

/** A feed with no source, for a test to add to. */
export const bareFeed = (smartFollowers: FollowerLookup = { of: () => null }) =>
  new PostFeed([], new PostPresenter(new ImageLinks(Buffer.alloc(32)), smartFollowers));
