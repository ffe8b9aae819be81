import type { PostFeed } from "./post-feed";

export interface PostParts {
  posts: PostFeed;
}
