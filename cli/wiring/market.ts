import { setFlagsFromString } from "node:v8";
import { z } from "zod";
import { Charts } from "../../server/market/charts/charts";
import { CoinHistory } from "../../server/market/coins/coin-history";
import { CoinLoader } from "../../server/market/coins/coin-loader";
import { CoinRefresher } from "../../server/market/coins/coin-refresher";
import { CoinResolver } from "../../server/market/coins/coin-resolver";
import { CoinStore } from "../../server/market/coins/coin-store";
import { CurveDiscovery } from "../../server/market/coins/curve-discovery";
import { MetadataReader } from "../../server/market/coins/metadata";
import { CurveFeed } from "../../server/market/feed/curve-feed";
import { MarketSocket } from "../../server/market/feed/market-socket";
import { RequestBudget } from "../../server/market/feed/request-budget";
import { RpcFeed } from "../../server/market/feed/rpc-feed";
import { Viewers } from "../../server/market/feed/viewers";
import { Namesakes } from "../../server/market/links/namesakes";
import { PostLinks } from "../../server/market/links/post-links";
import { CoinLists } from "../../server/market/lists/coin-lists";
import { CoinViews } from "../../server/market/lists/coin-views";
import { ListPrices } from "../../server/market/lists/list-prices";
import { ReadAhead } from "../../server/market/prices/read-ahead";
import { Market } from "../../server/market/market";
import type { MarketParts } from "../../server/market/parts";
import { TraderFeed } from "../../server/market/traders/trader-feed";
import { EventDecoder } from "../../server/venues/decoding";
import { readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";
import { readLaunchpadLabels } from "./venues";

type Needs =
  | "nodeBudget"
  | "heartbeat"
  | "rpc"
  | "transport"
  | "marketHeartbeat"
  | "solPrice"
  | "prices"
  | "sidePrices"
  | "imageLinks"
  | "posts";

const RATE_RANGE = "must be a number from 1 to 10000";
export const marketSettingsSchema = z.object({
  MARKET_REQUESTS_PER_SECOND: z.coerce.number(RATE_RANGE).min(1, RATE_RANGE).max(10_000, RATE_RANGE).optional(),
});
const DEFAULT_RATE = { live: 10, practice: 500 };

/** Coins are long-lived objects. By default V8 lets their garbage grow to three times the live heap. */
const HEAP_GROWTH = "--heap-growing-percent=40";

export function wireMarket(given: Given<Needs>): Wired<MarketParts> {
  const { nodeBudget, solPrice, prices, sidePrices, posts, imageLinks: images, web, clock, log } = given;
  setFlagsFromString(HEAP_GROWTH);
  const rate = readSettings(marketSettingsSchema, given.env).MARKET_REQUESTS_PER_SECOND ?? DEFAULT_RATE[given.mode];
  const budget = new RequestBudget(rate, given.transport, clock, () => given.rpc.mostAccountsPerCall);
  const socket = new MarketSocket(given.marketSubscriptions, given.marketHeartbeat, clock);

  const coinStore = new CoinStore(clock, (mint) => prices.peek(mint) !== undefined);
  const links = new PostLinks(coinStore);
  const decoder = new EventDecoder((pool) => coinStore.mintsOf(pool), readLaunchpadLabels(given.env));
  const viewers = new Viewers(clock, nodeBudget.unlimited);
  const feed = new RpcFeed({ decoder, nodeBudget, budget, socket, clock, log });
  const curves = new CurveFeed({ socket, nodeBudget, budget, viewers, clock, log });
  const history = new CoinHistory(decoder, budget, clock);
  const metadata = new MetadataReader(web);
  const loader = new CoinLoader({ coinStore, history, prices, budget, metadata, links, images, clock });
  const refresher = new CoinRefresher({ coinStore, feed, loader, prices, viewers, nodeBudget, clock, log });
  const market = new Market({ coinStore, feed, loader, refresher, prices, sidePrices, clock, log });
  const listPrices = new ListPrices({ coinStore, curves, loader, prices, viewers, nodeBudget, budget, clock, log });
  const views = new CoinViews({ coinStore, bySymbol: links.bySymbol, listPrices, solPrice, clock });
  const resolver = new CoinResolver(coinStore, market, budget);
  const discovery = new CurveDiscovery({ curves, coinStore, market, history, resolver, viewers, clock, log });
  const traderFeed = new TraderFeed({ socket, budget, nodeBudget, heartbeat: given.heartbeat, clock, log });
  const heartbeat = given.marketHeartbeat;
  const readAhead = new ReadAhead({ coinStore, feed, curves, heartbeat, nodeBudget, budget, clock, log });
  prices.drawOn(readAhead);
  return {
    parts: {
      traderFeed,
      feed,
      coins: coinStore,
      namesakes: new Namesakes(coinStore, links),
      market,
      coinLists: new CoinLists({
        coinStore,
        views,
        refresher,
        listPrices,
        viewers,
        nodeBudget,
        resolver,
        links,
        posts,
        clock,
      }),
      coinViews: views,
      coinResolver: resolver,
      coinRefresher: refresher,
      postLinks: links,
      viewers,
      curves,
      readAhead,
      charts: new Charts(views, refresher),
    },
    running: [budget, socket, market, refresher, listPrices, discovery, readAhead, curves, traderFeed],
  };
}
