import { LRUCache } from "lru-cache";
import { type Clock, sleep } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Coin, CoinEntry, PostCoinsSummary } from "../../../protocol/market/coin";
import type { CoinDetail } from "../../../protocol/market/coin-detail";
import type { CoinQuery, ListQuery } from "../../../protocol/market/coin-query";
import { queryKey } from "../../../protocol/market/query-terms";
import { leaderOf } from "../../../protocol/market/leader";
import type { MissingCoin } from "../../../protocol/market/market-messages";
import { passesTokenFilters, type TokenFilters } from "../../../protocol/market/token-filters";
import type { Address } from "../../../protocol/solana/address";
import type { NodeBudget } from "../../chain/budget/node-budget";
import type { PostFeed } from "../../posts/feed/post-feed";
import type { CoinRefresher } from "../coins/coin-refresher";
import type { CoinResolver } from "../coins/coin-resolver";
import type { CoinState } from "../coins/coin-state";
import type { CoinStore } from "../coins/coin-store";
import type { Urgency } from "../feed/request-budget";
import type { Viewers } from "../feed/viewers";
import type { LinkedCoin, PostLinks } from "../links/post-links";
import { termsOf } from "../links/post-terms";
import { agedOut, type Ranking, rankList, rankMatches } from "./coin-ranking";
import type { CoinViews } from "./coin-views";
import { followedAmong } from "./followed-coins";
import { type Hiding, NOTHING_HIDDEN } from "./hiding";
import type { ListPrices } from "./list-prices";

interface Parts {
  coinStore: CoinStore;
  views: CoinViews;
  refresher: CoinRefresher;
  listPrices: ListPrices;
  viewers: Viewers;
  nodeBudget: NodeBudget;
  resolver: CoinResolver;
  links: PostLinks;
  posts: PostFeed;
  clock: Clock;
}

export interface SummaryOptions {
  filters?: TokenFilters;
  held?: Address;
}

const MOST_INDEXED = 5_000;
/** Ranking reads every coin, so a ranking is reused for this long unless a coin launches. */
const RANKING_MS = 1_000;
const NOT_A_COIN_MS = 60_000;
const FIGURES_WAIT = { mostMs: 2_000, stepMs: 25 };

const keyOf = (query: CoinQuery, hiding: Hiding): string => hiding.key + queryKey(query);

/** Answers a client's question about which coins to show. */
export class CoinLists {
  private readonly rankings = new LRUCache<string, Ranking & { madeAt: number; isOutdated?: boolean }>({ max: 500 });
  private readonly refusals = new LRUCache<Address, { at: number; reason: string }>({ max: 2_000 });

  constructor(private readonly parts: Parts) {
    parts.coinStore.added.listen(() => this.outdateRankings());
  }

  /** Reads from the chain any coin that the query names and that is not known yet. */
  async prepare(query: CoinQuery, urgency: Urgency = "asked"): Promise<void> {
    const { resolver, listPrices, posts, clock } = this.parts;
    const waking = listPrices.wake();
    // A query for one coin fails if that coin is refused. A query for several still shows the others.
    if ("mint" in query) await resolver.coinAt(query.mint);
    const post = "postId" in query ? posts.get(query.postId) : undefined;
    const addresses = "mints" in query ? query.mints : post ? termsOf(post).addresses : [];
    const load = async (address: Address): Promise<void> => {
      if (clock.monotonic() - (this.refusals.get(address)?.at ?? -Infinity) < NOT_A_COIN_MS) return;
      await resolver.coinAt(address, urgency).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        if (error.code !== "chain.unavailable")
          this.refusals.set(address, { at: clock.monotonic(), reason: error.message });
      });
    };
    await Promise.all([waking, ...addresses.map(load)]);
  }

  /**
   * For a question that is asked once. A coin's figures are read only when someone looks, so the answer waits a
   * moment for those of the coins that it will hold.
   */
  async complete(query: CoinQuery, hiding = NOTHING_HIDDEN): Promise<void> {
    const { refresher, clock } = this.parts;
    await this.prepare(query);
    if ("text" in query) return;
    const listed =
      "postId" in query ? this.linkedTo(query.postId, hiding).map(({ coin }) => coin) : this.coinsFor(query, hiding);
    const coins = [...listed, ...(this.rankings.get(keyOf(query, hiding))?.contenders ?? [])];
    for (const coin of coins) refresher.want(coin, "judged");
    const until = clock.monotonic() + FIGURES_WAIT.mostMs;
    while (!coins.every((coin) => refresher.isDoneWith(coin)) && clock.monotonic() < until)
      await sleep(clock, FIGURES_WAIT.stepMs);
    this.rankings.delete(keyOf(query, hiding));
  }

  /** `hiding` applies to the live lists and to a post's coins, and not to a coin that is asked for by name. */
  list(query: CoinQuery, hiding = NOTHING_HIDDEN): Coin[] {
    this.parts.viewers.note();
    if ("postId" in query) {
      return this.linkedTo(query.postId, hiding).map(({ coin, ...link }) => ({ ...this.view(coin), ...link }));
    }
    return this.coinsFor(query, hiding).map((coin) => this.view(coin));
  }

  /** For lists side by side, whose coins are not all followed. `followAmong` chooses those that are. */
  listUnfollowed(query: ListQuery, hiding = NOTHING_HIDDEN): Coin[] {
    return this.rankingOf(query, hiding).coins.map((coin) => this.parts.views.coin(coin));
  }

  followAmong(queries: ListQuery[], onScreen: Address[], hiding = NOTHING_HIDDEN): void {
    const { coinStore, refresher, viewers } = this.parts;
    viewers.note();
    const rankings = queries.map((query) => this.rankingOf(query, hiding));
    const seen = onScreen.flatMap((mint) => coinStore.get(mint) ?? []);
    for (const coin of followedAmong(rankings, seen)) refresher.want(coin, "listed");
  }

  missing(query: CoinQuery): MissingCoin[] | undefined {
    if (!("mints" in query)) return undefined;
    const unknown = query.mints.filter((mint) => !this.parts.coinStore.get(mint));
    return unknown.map((mint) => ({ mint, reason: this.refusals.get(mint)?.reason ?? null }));
  }

  /** How many of a post's coins are left out of its list. */
  hiddenCount(query: CoinQuery, hiding: Hiding): number | undefined {
    if (!("postId" in query) || hiding === NOTHING_HIDDEN) return undefined;
    return this.linkedTo(query.postId, NOTHING_HIDDEN).filter(({ coin }) => hiding.hides(coin)).length;
  }

  summaryOf(postId: string, { filters, held }: SummaryOptions = {}, hiding = NOTHING_HIDDEN): PostCoinsSummary | null {
    const { viewers, views, clock } = this.parts;
    viewers.note();
    const all = this.linkedTo(postId, NOTHING_HIDDEN);
    const linked = all.filter(
      ({ coin }) => !hiding.hides(coin) && (!filters || passesTokenFilters(views.coin(coin), filters, clock.now())),
    );
    const best = leaderOf(linked, ({ coin }) => views.entry(coin).marketCap);
    if (!best) return null;
    const { mint, name, symbol, launchpad, img, marketCap } = this.view(best.coin);
    const still = all.find(({ coin }) => coin.mint === held);
    return {
      postId,
      count: linked.length,
      leader: { mint, name, symbol, launchpad, img, marketCap, link: best.link },
      held: still && {
        mint: still.coin.mint,
        marketCap: views.entry(still.coin).marketCap,
        isListed: linked.includes(still),
      },
    };
  }

  /** Newest first. */
  async index(): Promise<CoinEntry[]> {
    const { coinStore, views, listPrices } = this.parts;
    await listPrices.wake();
    const latest = coinStore.all().reverse();
    latest.sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0));
    return latest.slice(0, MOST_INDEXED).map((coin) => views.entry(coin));
  }

  view(coin: CoinState): Coin {
    this.parts.refresher.want(coin, "listed");
    return this.parts.views.coin(coin);
  }

  detail(coin: CoinState): CoinDetail {
    this.parts.refresher.want(coin, "asked");
    return this.parts.views.detail(coin);
  }

  private coinsFor(query: Exclude<CoinQuery, { postId: string }>, hiding: Hiding): CoinState[] {
    const { coinStore, refresher } = this.parts;
    if ("mint" in query) return [coinStore.at(query.mint) ?? []].flat();
    if ("mints" in query) return query.mints.flatMap((mint) => coinStore.get(mint) ?? []);
    const { coins, contenders } = this.rankingOf(query, hiding);
    for (const coin of contenders) refresher.want(coin, "listed");
    return coins;
  }

  private rankingOf(query: ListQuery | { text: string }, hiding: Hiding): Ranking {
    const key = keyOf(query, hiding);
    const now = this.parts.clock.monotonic();
    const last = this.rankings.get(key);
    if (last && !last.isOutdated && now - last.madeAt < RANKING_MS) return last;
    const ranking = { ...this.rank(query, hiding), madeAt: now };
    this.rankings.set(key, ranking);
    if (last && "list" in query) for (const coin of agedOut(query, last, ranking)) this.parts.refresher.release(coin);
    return ranking;
  }

  /** One that is in use is kept to be compared with the next. The others would keep dropped coins in memory. */
  private outdateRankings(): void {
    for (const [key, ranking] of [...this.rankings]) {
      if (this.parts.clock.monotonic() - ranking.madeAt > 2 * RANKING_MS) this.rankings.delete(key);
      else ranking.isOutdated = true;
    }
  }

  private rank(query: ListQuery | { text: string }, hiding: Hiding): Ranking {
    const { coinStore, views, refresher, nodeBudget, clock } = this.parts;
    if ("text" in query) return { coins: rankMatches(coinStore.all(), query.text, views), contenders: [] };
    const context = {
      views,
      hearsAll: nodeBudget.unlimited,
      settledForAccounts: (coin: CoinState) => refresher.settledForAccounts(coin),
    };
    return rankList(
      coinStore.all().filter((coin) => !hiding.hides(coin)),
      query,
      context,
      clock.now(),
    );
  }

  private linkedTo(postId: string, hiding: Hiding): LinkedCoin[] {
    return this.parts.links.of(postId, this.parts.posts.get(postId)).filter(({ coin }) => !hiding.hides(coin));
  }
}
