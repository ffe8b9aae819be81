import { CoinBook } from "../../server/market/coin-book";
import { CoinHistory } from "../../server/market/coin-history";
import { CoinLists } from "../../server/market/coin-lists";
import { Market } from "../../server/market/market";
import { MarketFeed } from "../../server/market/market-feed";
import { MetadataReader } from "../../server/market/metadata";
import { Citations } from "../../server/market/post-links";
import { Prices } from "../../server/market/prices";
import { ImageCache } from "../../server/media/image-cache";
import { ImageLinks } from "../../server/media/image-links";
import { PostFeed } from "../../server/posts/post-feed";
import { venues } from "../../server/venues";
import { EventDecoder } from "../../server/venues/decoding";
import { subkey } from "../../server/wallets/vault";
import type { ChainParts } from "./chain";
import type { Surroundings } from "./surroundings";

export interface MarketParts {
  posts: PostFeed;
  feed: MarketFeed;
  coins: CoinBook;
  prices: Prices;
  market: Market;
  coinLists: CoinLists;
  imageLinks: ImageLinks;
  imageCache: ImageCache;
}

export function wireMarket(parts: Surroundings & ChainParts): MarketParts {
  const { rpc, watcher, subscriptions, solPrice, web, clock, log } = parts;
  const images = new ImageLinks(subkey(parts.masterKey, "image links"));
  const posts = new PostFeed(parts.postSources, images);
  const book = new CoinBook();
  const decoder = new EventDecoder((pool) => book.mintsOf(pool));
  const feed = new MarketFeed(decoder, rpc, subscriptions, log);
  const prices = new Prices(
    venues.map((venue) => venue.route(parts)),
    rpc,
    watcher,
    clock,
    log,
  );
  const citations = new Citations();
  const [history, metadata] = [new CoinHistory(decoder, rpc), new MetadataReader(web)];
  const market = new Market({ book, feed, history, prices, metadata, citations, images, clock, log });
  const coinLists = new CoinLists({ book, market, citations, posts, solPrice });
  return { posts, feed, coins: book, prices, market, coinLists, imageLinks: images, imageCache: new ImageCache(web) };
}
