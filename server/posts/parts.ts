import type { PostFeed } from "./post-feed";
import type { Spending } from "./spending";
import type { Watching } from "./watching";
import type { Webhook } from "./webhook";

export interface PostParts {
  posts: PostFeed;
  watching: Watching;
  /** Null with no paid source. */
  postSpending: Spending | null;
  postWebhook: Webhook | null;
}
