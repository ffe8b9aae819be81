import type { ImageCache } from "../media/image-cache";
import type { ImageLinks } from "../media/image-links";
import type { PostFeed } from "../posts/post-feed";
import type { Charts } from "./charts";
import type { CoinBook } from "./coin-book";
import type { CoinLists } from "./coin-lists";
import type { CoinResolver } from "./coin-resolver";
import type { Market } from "./market";
import type { MarketFeed } from "./market-feed";

export interface MarketParts {
  posts: PostFeed;
  feed: MarketFeed;
  coins: CoinBook;
  market: Market;
  coinLists: CoinLists;
  coinResolver: CoinResolver;
  charts: Charts;
  imageLinks: ImageLinks;
  imageCache: ImageCache;
}
