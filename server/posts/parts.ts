import type { PostFeed } from "./feed/post-feed";
import type { Spending } from "./sources/spending";
import type { WatchListSync } from "./watch-list/watch-list-sync";
import type { Webhook } from "./webhook/webhook";

export interface PostParts {
  posts: PostFeed;
  watching: WatchListSync;
  /** Null with no paid source. */
  postSpending: Spending | null;
  postWebhook: Webhook | null;
}
