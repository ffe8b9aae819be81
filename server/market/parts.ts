import type { Charts } from "./charts";
import type { CoinBook } from "./coin-book";
import type { CoinLists } from "./coin-lists";
import type { CoinResolver } from "./coin-resolver";
import type { Market } from "./market";
import type { MarketFeed } from "./market-feed";

export interface MarketParts {
  feed: MarketFeed;
  coins: CoinBook;
  market: Market;
  coinLists: CoinLists;
  coinResolver: CoinResolver;
  charts: Charts;
}
