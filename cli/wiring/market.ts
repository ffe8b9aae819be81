import type { ChainParts } from "../../server/chain/parts";
import { CoinBook } from "../../server/market/coin-book";
import { CoinHistory } from "../../server/market/coin-history";
import { CoinLists } from "../../server/market/coin-lists";
import { CoinResolver } from "../../server/market/coin-resolver";
import { Market } from "../../server/market/market";
import { MarketFeed } from "../../server/market/market-feed";
import { MetadataReader } from "../../server/market/metadata";
import type { MarketParts } from "../../server/market/parts";
import { PostLinks } from "../../server/market/post-links";
import { ImageCache } from "../../server/media/image-cache";
import { ImageLinks } from "../../server/media/image-links";
import { PostFeed } from "../../server/posts/post-feed";
import { EventDecoder } from "../../server/venues/decoding";
import { subkey } from "../../server/wallets/vault";
import type { Given, Wired } from "./surroundings";

export function wireMarket(given: Given<keyof ChainParts | "prices">): Wired<MarketParts> {
  const { rpc, subscriptions, solPrice, prices, web, clock, log } = given;
  const images = new ImageLinks(subkey(given.masterKey, "image links"));
  const posts = new PostFeed(given.postSources, images);
  const book = new CoinBook();
  const decoder = new EventDecoder((pool) => book.mintsOf(pool));
  const feed = new MarketFeed(decoder, rpc, subscriptions, log);
  const links = new PostLinks(book);
  const [history, metadata] = [new CoinHistory(decoder, rpc), new MetadataReader(web)];
  const market = new Market({ book, feed, history, prices, metadata, links, images, clock, log });
  const coinLists = new CoinLists({ book, market, links, posts, solPrice });
  const coinResolver = new CoinResolver(book, market, rpc);
  return {
    parts: {
      posts,
      feed,
      coins: book,
      market,
      coinLists,
      coinResolver,
      imageLinks: images,
      imageCache: new ImageCache(web),
    },
    running: [market, posts],
  };
}
