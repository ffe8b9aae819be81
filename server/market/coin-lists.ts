import type { Address } from "../../protocol/address";
import type { Coin, CoinEntry, PostCoinsSummary } from "../../protocol/coin";
import { Refusal } from "../../protocol/errors";
import type { CoinQuery } from "../../protocol/coin-query";
import type { SolPrice } from "../chain/sol-price";
import type { PostFeed } from "../posts/post-feed";
import type { CoinBook, CoinState } from "./coin-book";
import { marketCapOf, toCoin, toEntry } from "./coin-view";
import type { Market } from "./market";
import type { LinkedCoin, PostLinks } from "./post-links";
import { termsOf } from "./post-terms";

interface Parts {
  book: CoinBook;
  market: Market;
  links: PostLinks;
  posts: PostFeed;
  solPrice: SolPrice;
}

const MOST_INDEXED = 5_000;

/** Answers a client's question about which coins to show. */
export class CoinLists {
  private readonly views = new WeakMap<CoinState, { version: number; solUsd: number | null; coin: Coin }>();

  constructor(private readonly parts: Parts) {}

  /** Reads from the chain any coin that the query names and the book lacks. */
  async prepare(query: CoinQuery): Promise<void> {
    const { market } = this.parts;
    if ("mint" in query) await market.find(query.mint);
    if (!("postId" in query)) return;
    const skipOtherAddresses = (error: unknown): void => {
      if (!(error instanceof Refusal)) throw error;
    };
    await Promise.all(this.addressesIn(query.postId).map((address) => market.find(address).catch(skipOtherAddresses)));
  }

  list(query: CoinQuery): Coin[] {
    const { book } = this.parts;
    if ("list" in query) return book.newest().map((coin) => this.view(coin));
    if ("mint" in query) return [book.get(query.mint) ?? []].flat().map((coin) => this.view(coin));
    return this.linkedTo(query.postId).map(({ coin, ...link }) => ({ ...this.view(coin), ...link }));
  }

  summaryOf(postId: string): PostCoinsSummary | null {
    const linked = this.linkedTo(postId);
    const size = ({ coin }: LinkedCoin): number => marketCapOf(coin) ?? 0;
    const [best] = linked.filter(({ link }) => link === linked[0]?.link).sort((a, b) => size(b) - size(a));
    if (!best) return null;
    const { mint, symbol, img, marketCap } = this.view(best.coin);
    return { postId, count: linked.length, leader: { mint, symbol, img, marketCap, link: best.link } };
  }

  /** Newest first. */
  index(): CoinEntry[] {
    const { book, solPrice } = this.parts;
    const newest = book.all().sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0));
    return newest.slice(0, MOST_INDEXED).map((coin) => toEntry(coin, solPrice.usd));
  }

  private linkedTo(postId: string): LinkedCoin[] {
    return this.parts.links.of(postId, this.parts.posts.get(postId));
  }

  private addressesIn(postId: string): Address[] {
    const post = this.parts.posts.get(postId);
    return post ? termsOf(post).addresses : [];
  }

  view(state: CoinState): Coin {
    const solUsd = this.parts.solPrice.usd;
    this.parts.market.attendTo(state);
    const cached = this.views.get(state);
    if (cached?.version === state.version && cached.solUsd === solUsd) return cached.coin;
    const coin = toCoin(state, solUsd);
    this.views.set(state, { version: state.version, solUsd, coin });
    return coin;
  }
}
