import { LRUCache } from "lru-cache";
import { obtain } from "../../../protocol/base/obtain";
import { type Coin, type Link, linkSchema } from "../../../protocol/market/coin";
import type { Post } from "../../../protocol/posts/post";
import { idsOf } from "../../../protocol/posts/post-facts";
import type { Address } from "../../../protocol/solana/address";
import { termOf } from "../../../protocol/text/marks";
import { growingTo } from "../../base/cache-limit";
import { CoinGroups } from "../coins/coin-groups";
import type { CoinState } from "../coins/coin-state";
import type { CoinStore } from "../coins/coin-store";
import { termsOf } from "./post-terms";

export interface LinkedCoin extends Pick<Coin, "secondsAfterPost" | "firstOfPost"> {
  coin: CoinState;
  link: Link;
}

const MOST_LINKED = 200;
/** How near the post a launch must be, in seconds. A plain word is weaker evidence than a ticker. */
const WINDOWS = { ticker: { before: 1_800, after: 1_800 }, name: { before: 60, after: 600 } };

/** Finds the coins that belong under a post, and says why. */
export class PostLinks {
  readonly bySymbol: CoinGroups;
  readonly byName: CoinGroups;
  private readonly citing = new LRUCache<string, Set<Address>>(growingTo(20_000));

  constructor(private readonly coinStore: CoinStore) {
    this.bySymbol = new CoinGroups(coinStore, ({ symbol }) => termOf(symbol));
    this.byName = new CoinGroups(coinStore, ({ name }) => termOf(name));
  }

  cite(postId: string, mint: Address): void {
    const mints = obtain(this.citing, postId, () => new Set());
    if (mints.size < MOST_LINKED) mints.add(mint);
  }

  /** Strongest evidence first, then in order of launch. A post that the feed lacks has only its citations. */
  of(postId: string, post: Post | undefined): LinkedCoin[] {
    const found = new Map<CoinState, LinkedCoin>();
    // The chain keeps time in whole seconds.
    const postedAt = post && Math.floor(Date.parse(post.created_at) / 1_000);
    const add = (link: Link, coin: CoinState | undefined): void => {
      if (!coin || found.has(coin)) return;
      const known = postedAt !== undefined && coin.createdAt !== null;
      const seconds = known ? Math.floor((coin.createdAt ?? 0) / 1_000) - postedAt : undefined;
      const window = link === "ticker" || link === "name" ? WINDOWS[link] : null;
      if (window && (seconds === undefined || seconds < -window.before || seconds > window.after)) return;
      found.set(coin, { coin, link, secondsAfterPost: seconds });
    };

    const { addresses = [], tickers = [], phrases = [] } = post ? termsOf(post) : {};
    for (const address of addresses) add("address", this.coinStore.at(address));
    for (const id of post ? idsOf(post) : [postId])
      for (const mint of this.citing.get(id) ?? []) add("citation", this.coinStore.get(mint));
    for (const ticker of tickers) for (const coin of this.bySymbol.of(ticker)) add("ticker", coin);
    for (const phrase of phrases) {
      for (const coin of this.byName.of(phrase)) add("name", coin);
      for (const coin of this.bySymbol.of(phrase)) add("name", coin);
    }

    const byLaunch = [...found.values()].sort((a, b) => a.coin.launchSlot - b.coin.launchSlot);
    const [first, second] = byLaunch;
    if (first?.coin.launchSlot && second && first.coin.launchSlot < second.coin.launchSlot) first.firstOfPost = true;
    const rank = ({ link }: LinkedCoin): number => linkSchema.options.indexOf(link);
    return byLaunch.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_LINKED);
  }
}
