import type { Address } from "../../protocol/address";
import type { Clock } from "../../protocol/clock";
import type { Coin, CoinEntry, PostCoinsSummary } from "../../protocol/coin";
import type { CoinDetail } from "../../protocol/coin-detail";
import { type CoinQuery, queryKey } from "../../protocol/coin-query";
import { Refusal } from "../../protocol/errors";
import { RecentMap } from "../../protocol/recent-map";
import type { PostFeed } from "../posts/post-feed";
import type { Attention } from "./attention";
import type { CoinBook } from "./coin-book";
import { rankList, rankMatches } from "./coin-ranking";
import type { CoinResolver } from "./coin-resolver";
import type { CoinState } from "./coin-state";
import type { CoinViews } from "./coin-views";
import type { LinkedCoin, PostLinks } from "./post-links";
import { termsOf } from "./post-terms";
import type { Urgency } from "./request-budget";

interface Parts {
  book: CoinBook;
  views: CoinViews;
  attention: Attention;
  resolver: CoinResolver;
  links: PostLinks;
  posts: PostFeed;
  clock: Clock;
}

const MOST_INDEXED = 5_000;
/** Ranking reads the whole book, so between launches an order stands for this long. */
const RANKING_MS = 1_000;
const NOT_A_COIN_MS = 60_000;

/** Answers a client's question about which coins to show. */
export class CoinLists {
  private readonly rankings = new RecentMap<string, { madeAt: number; coins: CoinState[] }>(500);
  private readonly refusedAt = new RecentMap<Address, number>(2_000);

  constructor(private readonly parts: Parts) {
    parts.book.added.listen(() => this.rankings.clear());
  }

  /** Reads from the chain any coin that the query names and the book lacks. */
  async prepare(query: CoinQuery, urgency: Urgency = "asked"): Promise<void> {
    const { resolver, posts, clock } = this.parts;
    // Of one coin, a refusal is the answer. Of several, the others are still worth showing.
    if ("mint" in query) await resolver.coinAt(query.mint);
    const post = "postId" in query ? posts.get(query.postId) : undefined;
    const addresses = "mints" in query ? query.mints : post ? termsOf(post).addresses : [];
    const load = async (address: Address): Promise<void> => {
      if (clock.now() - (this.refusedAt.get(address) ?? -Infinity) < NOT_A_COIN_MS) return;
      await resolver.coinAt(address, urgency).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        if (error.code !== "chain.unavailable") this.refusedAt.set(address, clock.now());
      });
    };
    await Promise.all(addresses.map(load));
  }

  list(query: CoinQuery): Coin[] {
    if ("postId" in query) {
      return this.linkedTo(query.postId).map(({ coin, ...link }) => ({ ...this.view(coin), ...link }));
    }
    return this.coinsFor(query).map((coin) => this.view(coin));
  }

  summaryOf(postId: string): PostCoinsSummary | null {
    const linked = this.linkedTo(postId);
    const size = ({ coin }: LinkedCoin): number => this.parts.views.entry(coin).marketCap ?? 0;
    const [best] = linked.filter(({ link }) => link === linked[0]?.link).sort((a, b) => size(b) - size(a));
    if (!best) return null;
    const { mint, symbol, img, marketCap } = this.view(best.coin);
    return { postId, count: linked.length, leader: { mint, symbol, img, marketCap, link: best.link } };
  }

  /** Newest first. */
  index(): CoinEntry[] {
    const { book, views } = this.parts;
    const latest = book.all().reverse();
    latest.sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0));
    return latest.slice(0, MOST_INDEXED).map((coin) => views.entry(coin));
  }

  view(coin: CoinState): Coin {
    this.parts.attention.want(coin, "listed");
    return this.parts.views.coin(coin);
  }

  detail(coin: CoinState): CoinDetail {
    this.parts.attention.want(coin, "asked");
    return this.parts.views.detail(coin);
  }

  private coinsFor(query: Exclude<CoinQuery, { postId: string }>): CoinState[] {
    const { book, views, clock } = this.parts;
    if ("mint" in query) return [book.at(query.mint) ?? []].flat();
    if ("mints" in query) return query.mints.flatMap((mint) => book.get(mint) ?? []);
    const [key, now] = [queryKey(query), clock.now()];
    const cached = this.rankings.get(key);
    if (cached && now - cached.madeAt < RANKING_MS) return cached.coins;
    const coins =
      "text" in query ? rankMatches(book.all(), query.text, views) : rankList(book.all(), query, views, now);
    this.rankings.set(key, { madeAt: now, coins });
    return coins;
  }

  private linkedTo(postId: string): LinkedCoin[] {
    return this.parts.links.of(postId, this.parts.posts.get(postId));
  }
}
