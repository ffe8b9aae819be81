import type { Address } from "../../protocol/address";
import type { Coin } from "../../protocol/coin";
import { Refusal } from "../../protocol/errors";
import type { CoinQuery } from "../../protocol/coin-query";
import type { SolPrice } from "../chain/sol-price";
import type { PostFeed } from "../posts/post-feed";
import type { CoinBook, CoinState } from "./coin-book";
import { toCoin } from "./coin-view";
import type { Market } from "./market";
import { addressesInPost, type Citations } from "./post-links";

interface Parts {
  book: CoinBook;
  market: Market;
  citations: Citations;
  posts: PostFeed;
  solPrice: SolPrice;
}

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
    const { book, citations } = this.parts;
    const known = (mints: Address[]): CoinState[] => mints.flatMap((mint) => book.get(mint) ?? []);
    if ("list" in query) return book.newest().map((coin) => this.view(coin));
    if ("mint" in query) return known([query.mint]).map((coin) => this.view(coin));

    const named = known(this.addressesIn(query.postId));
    const citing = known(citations.of(query.postId)).filter((coin) => !named.includes(coin));
    citing.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0));
    return [
      ...named.map((coin): Coin => ({ ...this.view(coin), link: "address" })),
      ...citing.map((coin): Coin => ({ ...this.view(coin), link: "citation" })),
    ];
  }

  private addressesIn(postId: string): Address[] {
    const post = this.parts.posts.get(postId);
    return post ? addressesInPost(post) : [];
  }

  private view(state: CoinState): Coin {
    const solUsd = this.parts.solPrice.usd;
    this.parts.market.attendTo(state);
    const cached = this.views.get(state);
    if (cached?.version === state.version && cached.solUsd === solUsd) return cached.coin;
    const coin = toCoin(state, solUsd);
    this.views.set(state, { version: state.version, solUsd, coin });
    return coin;
  }
}
