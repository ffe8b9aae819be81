import type { Charts } from "./charts/charts";
import type { CoinResolver } from "./coins/coin-resolver";
import type { CoinStore } from "./coins/coin-store";
import type { MarketFeed } from "./feed/market-feed";
import type { Namesakes } from "./links/namesakes";
import type { CoinLists } from "./lists/coin-lists";
import type { Market } from "./market";

export interface MarketParts {
  feed: MarketFeed;
  coins: CoinStore;
  namesakes: Namesakes;
  market: Market;
  coinLists: CoinLists;
  coinResolver: CoinResolver;
  charts: Charts;
}
