import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import type { Signal } from "../../../protocol/base/signal";
import type { Notice } from "../../../protocol/notifications/notice";
import type { Post } from "../../../protocol/posts/post";
import { idsOf } from "../../../protocol/posts/post-facts";
import { type Address, shortAddress } from "../../../protocol/solana/address";
import { durationText } from "../../../protocol/text/duration";
import type { UserSettings } from "../../accounts/user-settings";
import { attempt, type Log } from "../../base/log";
import type { Outbox } from "../../execution/outbox";
import type { CoinStore } from "../../market/coins/coin-store";
import type { Prices } from "../../market/prices/prices";
import type { TradedPosts } from "../../orders/traded-posts";
import type { PositionStore } from "../../positions/position-store";
import type { PostFeed } from "../../posts/feed/post-feed";
import type { Wallets } from "../../wallets/wallets";
import { LATE_MS } from "../rules/occasions";
import { type FollowUp, followUpOf, writtenAt } from "./follow-up";

export interface AuthorAlertParts {
  posts: PostFeed;
  tradedPosts: TradedPosts;
  positionStore: PositionStore;
  outbox: Outbox;
  wallets: Wallets;
  settings: UserSettings;
  coins: CoinStore;
  prices: Prices;
  notices: Signal<Notice>;
  clock: Clock;
  log: Log;
}

interface Holding {
  userId: string;
  walletId: string;
  mint: Address;
  postId: string;
  boughtAt: string;
}

type Finding = Holding & FollowUp & { name: string };

/** X gives each edit a higher number, and after a restart the feed may know the post by any of them. */
function firstIdOf(post: Post): string {
  return /^\d+$/.test(post.id_str)
    ? (idsOf(post).sort((a, b) => a.length - b.length || a.localeCompare(b))[0] ?? "")
    : post.id_str;
}

/** Tells a user when the author of a post that they bought on posts about that coin again, or gives another address. */
export function watchAuthors(parts: AuthorAlertParts): Cancel {
  const { posts, tradedPosts, positionStore, outbox, wallets, settings, coins, prices, notices, clock, log } = parts;
  /** The open positions that were bought on a post, by wallet and coin. */
  const held = new Map<string, Holding>();

  function follow(walletId: string, mint: Address): void {
    const { position } = positionStore.get(walletId, mint);
    const userId = wallets.get(walletId)?.userId;
    const postId = position?.context.postId;
    const key = `${walletId}:${mint}`;
    if (!userId || !postId || !position.bought) held.delete(key);
    else held.set(key, { userId, walletId, mint, postId, boughtAt: position.boughtAt ?? position.openedAt });
  }

  /** A buy that is still confirming counts too. */
  function holdings(): Holding[] {
    const buying = outbox
      .pending()
      .flatMap(({ action, user_id, wallet_id, mint, post_id, created_at }) =>
        action === "buy" && post_id
          ? { userId: user_id, walletId: wallet_id, mint, postId: post_id, boughtAt: created_at }
          : [],
      );
    return [...held.values(), ...buying].filter(({ walletId }) => wallets.get(walletId));
  }

  function findingOf(post: Post, holding: Holding): Finding | undefined {
    const { userId, mint, postId } = holding;
    // The buy may have come before its post did, or a crash before the post was copied.
    if (!tradedPosts.get(postId)) tradedPosts.keep(userId, postId);
    const bought = tradedPosts.get(postId);
    if (!bought) return undefined;
    const symbol = prices.peek(mint)?.mint.label?.symbol || coins.get(mint)?.symbol;
    const inFeed = posts.get(postId);
    const followUp = followUpOf(post, {
      postIds: inFeed ? idsOf(inFeed) : [postId],
      author: bought.author,
      postedAt: Date.parse(bought.postedAt),
      boughtAt: Date.parse(holding.boughtAt),
      symbol,
      isCoin: (address) =>
        address === mint || address === prices.peek(mint)?.pool?.address || coins.at(address)?.mint === mint,
    });
    return followUp && { ...holding, ...followUp, name: symbol || shortAddress(mint) };
  }

  /** The post's text stays out of the message, which would outlive its deletion. */
  async function tell(
    post: Post,
    missed: boolean,
    { userId, walletId, mint, name, words, isOtherAddress }: Finding,
  ): Promise<void> {
    if (!(await settings.of(userId)).holdingAlerts.authorPosts) return;
    const ageMs = clock.now() - writtenAt(post);
    const age = durationText(Math.max(1, Math.round(ageMs / 1_000)));
    const late = missed || ageMs > LATE_MS ? ` This is late: it was written ${age} ago.` : "";
    const author = post.user.screen_name ? `@${post.user.screen_name}` : "The author";
    notices.emit({
      userId,
      walletId,
      mint,
      id: `author:${firstIdOf(post)}`,
      kind: "alert",
      title: `${isOtherAddress ? "The author gave another address" : "The author posted again"}: ${name}`,
      body: `${author}, on whose post you bought ${name}, ${words}.${late} ${post.url}`,
    });
  }

  function take(post: Post, missed: boolean): void {
    const findings = holdings().flatMap((holding) => findingOf(post, holding) ?? []);
    // A user is told once for each post: of real money before paper, and of another address before a mention.
    const rank = ({ walletId, isOtherAddress }: Finding): number =>
      2 * Number(wallets.isPaper(walletId)) + Number(!isOtherAddress);
    const byUser = new Map(findings.sort((a, b) => rank(b) - rank(a)).map((finding) => [finding.userId, finding]));
    for (const finding of byUser.values()) void attempt(log, "tell of an author's post", tell(post, missed, finding));
  }

  for (const { id } of wallets.all()) for (const { mint } of positionStore.openIn(id)) follow(id, mint);
  return together(
    positionStore.changed.listen(({ walletId, mint }) => follow(walletId, mint)),
    posts.delivered.listen(({ post, missed }) => take(post, missed)),
  );
}
