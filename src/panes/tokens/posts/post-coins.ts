import { batch, observe } from "@legendapp/state";
import { type Cancel, together } from "../../../../protocol/base/clock";
import { obtain } from "../../../../protocol/base/obtain";
import type { PostCoinsSummary } from "../../../../protocol/market/coin";
import { MOST_WATCHED_POSTS } from "../../../../protocol/market/limits";
import { countFilters } from "../../../../protocol/market/token-filters";
import type { Post } from "../../../../protocol/posts/post";
import { onMessage } from "../../../services/socket-messages";
import { sendMessage } from "../../../services/socket";
import { settings$ } from "../../../state/account";
import { connection$ } from "../../../state/connection";
import { feed, newestPost$, newestTopTierPost$ } from "../../../state/feed";
import { away$ } from "../../../state/screen";
import { coinTarget, type Target } from "../../../state/trading/target";
import { focusedPane$ } from "../../../ui/focus";
import { type Value, value } from "../../../ui/value";
import { type CardCoins, heldStill, letGo, NO_COINS, type ShownCoin, withSummary } from "./card-coins";

/** Scrolling changes the posts on screen many times a second. */
const ASK_AFTER_MS = 150;
const CARDS_KEPT = 500;

const cards = new Map<string, Value<CardCoins>>();
const onScreen: string[] = [];
let asked: string[] = [];
let askTimer: number | undefined;
/** The post under the cursor, while the Feed has the focus. */
let heldPostId: string | null = null;

export const cardCoins$ = (postId: string): Value<CardCoins> => obtain(cards, postId, () => value(NO_COINS));

/** The coin on a post's card: the one that the trade keys act on. */
export function shownLeader(postId: string): ShownCoin | undefined {
  const { shown, isWithdrawn } = cardCoins$(postId).get();
  return isWithdrawn ? undefined : shown;
}

export function postTarget(): Target | undefined {
  const post = feed.current();
  const coin = post && shownLeader(post.id_str);
  const target = coinTarget(coin, post);
  return target && { ...target, shownAt: coin?.leadsSince };
}

function update(postId: string, change: (card: CardCoins) => CardCoins): void {
  const card$ = cardCoins$(postId);
  const next = change(card$.peek());
  if (JSON.stringify(next) !== JSON.stringify(card$.peek())) card$.set(next);
}

/** Puts the coin that now leads on the card under the cursor. */
export function takeLeader(postId: string): void {
  update(postId, postId === heldPostId ? (card) => heldStill(letGo(card)) : letGo);
}

function ask(): void {
  clearTimeout(askTimer);
  askTimer = undefined;
  // One key goes to the newest posts and the next may buy, so their coins are known even while the Feed is closed.
  const reachable = [newestPost$.peek()?.id_str, newestTopTierPost$.peek()?.id_str, heldPostId].flatMap(
    (id) => id ?? [],
  );
  asked = away$.peek() ? [] : [...new Set([...reachable, ...[...onScreen].reverse()])].slice(0, MOST_WATCHED_POSTS);
  for (const id of [...cards.keys()].slice(0, -CARDS_KEPT))
    if (!asked.includes(id) && !onScreen.includes(id)) cards.delete(id);
  const filters = settings$.peek()?.tokenFilters;
  const held = heldPostId === null ? undefined : cardCoins$(heldPostId).peek().shown?.mint;
  sendMessage({
    method: "watch_posts",
    data: { postIds: asked, held, filters: filters && countFilters(filters) > 0 ? filters : undefined },
  });
}

function askSoon(): void {
  askTimer ??= window.setTimeout(ask, ASK_AFTER_MS);
}

export function watchPost(postId: string): Cancel {
  onScreen.push(postId);
  askSoon();
  return () => {
    onScreen.splice(onScreen.indexOf(postId), 1);
    askSoon();
  };
}

function holdCard(postId: string | null): void {
  if (postId === heldPostId) return;
  if (heldPostId !== null) update(heldPostId, letGo);
  heldPostId = postId;
  if (postId !== null) update(postId, heldStill);
  askSoon();
}

function receive(postId: string, summary: PostCoinsSummary | undefined): void {
  const before = cardCoins$(postId).peek();
  update(postId, (card) => withSummary(card, summary, performance.now()));
  // From now on the server must also say how the coin that is held still is doing.
  if (postId === heldPostId && summary?.leader.mint !== before.leader?.mint) askSoon();
}

/** An old post becomes the newest when a later one is deleted, and its coin is then as new to the user as any. */
function followNewest(post$: Value<Post | undefined>): Cancel {
  let known: string | undefined;
  return post$.onChange((post) => {
    if (post?.id_str === known) return;
    known = post?.id_str;
    if (known !== undefined && known !== heldPostId)
      update(known, (card) =>
        letGo({ ...card, leader: card.leader && { ...card.leader, leadsSince: performance.now() } }),
      );
    ask();
  });
}

export function followPostCoins(): Cancel {
  return together(
    connection$.onChange(askSoon),
    away$.onChange(askSoon),
    followNewest(newestPost$),
    followNewest(newestTopTierPost$),
    settings$.onChange(() => {
      // The filters may have changed, and the server corrects only the posts that are watched.
      for (const id of cards.keys()) if (!asked.includes(id)) receive(id, undefined);
      ask();
    }),
    observe(() => holdCard(focusedPane$.get() === "feed" ? feed.cursor$.get() : null)),
    onMessage("post_coins", ({ data, without = [] }) =>
      batch(() => {
        for (const summary of data) receive(summary.postId, summary);
        for (const postId of without) receive(postId, undefined);
      }),
    ),
  );
}
