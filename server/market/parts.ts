import type { Charts } from "./charts/charts";
import type { CoinResolver } from "./coins/coin-resolver";
import type { CoinStore } from "./coins/coin-store";
import type { Developers } from "./developers/developers";
import type { LaunchRecorder } from "./developers/launch-recorder";
import type { CurveFeed } from "./feed/curve-feed";
import type { MarketFeed } from "./feed/market-feed";
import type { Namesakes } from "./links/namesakes";
import type { CoinLists } from "./lists/coin-lists";
import type { CoinViews } from "./lists/coin-views";
import type { Market } from "./market";
import type { ReadAhead } from "./prices/read-ahead";
import type { CoinRefresher } from "./coins/coin-refresher";
import type { Viewers } from "./feed/viewers";
import type { PostLinks } from "./links/post-links";
import type { FollowedWallets } from "./traders/followed-wallets";
import type { TraderFeed } from "./traders/trader-feed";

export interface MarketParts {
  feed: MarketFeed;
  coins: CoinStore;
  namesakes: Namesakes;
  market: Market;
  coinLists: CoinLists;
  coinViews: CoinViews;
  coinResolver: CoinResolver;
  coinRefresher: CoinRefresher;
  postLinks: PostLinks;
  viewers: Viewers;
  curves: CurveFeed;
  readAhead: ReadAhead;
  charts: Charts;
  traderFeed: TraderFeed;
}

export interface FollowedParts {
  followedWallets: FollowedWallets;
}

export interface DeveloperParts {
  developers: Developers;
  launchRecorder: LaunchRecorder;
}
