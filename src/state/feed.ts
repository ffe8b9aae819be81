import { batch } from "@legendapp/state";
import { passesFeedFilter } from "../../protocol/posts/feed-rules";
import type { Post } from "../../protocol/posts/post";
import { addsMint } from "../../protocol/posts/post-facts";
import { tierOf } from "../../protocol/posts/tiers";
import { fold } from "../../protocol/text/fold";
import { settings$, settingsOrDefaults } from "./account";
import { CursorList } from "../ui/lists/cursor-list";
import { afterRedraw } from "../ui/pacing";
import { value } from "../ui/value";

/** Posts that are not shown are kept for a while too, so that loosening a filter shows them. */
const RECEIVED_KEPT = 500;

export const feed = new CursorList<Post>((post) => post.id_str);
/** Whether the server has yet said what it has. */
export const feedLoaded$ = value(false);
/** How many recent posts the filters hold back. */
export const filteredOut$ = value(0);
/** The video that is open, by its `videoKey`. Only one plays at a time. */
export const openVideo$ = value<string | null>(null);
/** Of the posts that pass the filters, whatever the pane shows. */
export const newestPost$ = value<Post | undefined>(undefined);
export const newestTopTierPost$ = value<Post | undefined>(undefined);

interface FeedView {
  /** Null while the search is closed. */
  search: string | null;
  /** The posts that the filters hold back are listed, in place of those that pass. */
  showsHidden: boolean;
}
export const feedView$ = value<FeedView>({ search: null, showsHidden: false });

/** Newest first. */
let received: Post[] = [];
/** Caches filter results, so that a long feed is not checked against long lists of authors on every new post. */
let verdicts = new WeakMap<Post, { passes: boolean; isTopTier: boolean }>();
const searchTexts = new WeakMap<Post, string>();

function verdictOn(post: Post): { passes: boolean; isTopTier: boolean } {
  const settings = settingsOrDefaults();
  const verdict = verdicts.get(post) ?? {
    passes: passesFeedFilter(post, settings),
    isTopTier: tierOf(post.user, settings) === 1,
  };
  verdicts.set(post, verdict);
  return verdict;
}

/** What a search looks through: the text, the author and the links, of the post and of the one that it quotes. */
function searchText(post: Post): string {
  const known = searchTexts.get(post);
  if (known !== undefined) return known;
  const parts = [post, post.quoted_tweet].flatMap((part) =>
    part
      ? [part.text, part.user.name, `@${part.user.screen_name}`, ...part.entities.urls.map((url) => url.expanded_url)]
      : [],
  );
  const text = fold(parts.join(" "));
  searchTexts.set(post, text);
  return text;
}

/** The post with the id `kept` is listed however old it is. */
function show(kept = feed.cursor$.peek()): void {
  const { capacity } = settingsOrDefaults().twitterFeed;
  const { search, showsHidden } = feedView$.peek();
  const usual = new Set(received.filter((post) => verdictOn(post).passes).slice(0, capacity));
  received = received.filter((post, index) => index < RECEIVED_KEPT || usual.has(post) || post.id_str === kept);
  const passing = received.filter((post) => verdictOn(post).passes);
  const hidden = received.filter((post) => !verdictOn(post).passes);
  const words = fold(search ?? "")
    .split(/\s+/)
    .filter(Boolean);
  const isWanted = (post: Post): boolean =>
    words.length > 0
      ? words.every((word) => searchText(post).includes(word))
      : showsHidden || usual.has(post) || post.id_str === kept;
  batch(() => {
    filteredOut$.set(hidden.length);
    newestPost$.set(passing[0]);
    newestTopTierPost$.set(passing.find((post) => verdictOn(post).isTopTier));
    feed.replace((showsHidden ? hidden : passing).filter(isWanted));
  });
}

export function setFeedView(change: Partial<FeedView>): void {
  batch(() => {
    feedView$.set({ ...feedView$.peek(), ...change });
    show();
    feed.release();
  });
}

/** The post with that id, if this tab still has it and it passes the filters. */
export const postInFeed = (id: string): Post | undefined =>
  received.find((post) => post.id_str === id && verdictOn(post).passes);

/** Puts the cursor on a post that passes the filters, even one that is waiting or that a search leaves out. */
export function goToPost({ id_str }: Post): void {
  batch(() => {
    feedView$.set({ search: null, showsHidden: false });
    show(id_str);
    feed.release();
    feed.select(id_str);
  });
}

/** Returns false for a post that was already there. The server has merged the copies, so its latest is the best. */
function take(post: Post): boolean {
  const known = received.find(({ id_str }) => id_str === post.id_str);
  if (!known) received.unshift(post);
  // A server that has restarted may know less than it did.
  else if (!addsMint(known, post)) received[received.indexOf(known)] = post;
  return !known;
}

/** How many posts have come since the feed was drawn. Null once it may be drawn again. */
let unshown: number | null = null;

/** A lone post is shown at once. Drawing each one of a burst would freeze the page, so the rest are shown together. */
function showSoon(): void {
  if (unshown !== null) {
    unshown++;
    return;
  }
  unshown = 0;
  afterRedraw((restMs) => (restMs > 0 && (unshown ?? 0) > 1 ? setTimeout(endBurst, restMs) : endBurst()));
  show();
}

function endBurst(): void {
  const hasMore = unshown !== 0;
  unshown = null;
  if (hasMore) showSoon();
}

/** Returns whether the post is new. */
export function addPost(post: Post): boolean {
  const isNew = take(post);
  showSoon();
  return isNew;
}

/** One that has already left the feed does not come back. */
export function updatePost(post: Post): void {
  if (received.some(({ id_str }) => id_str === post.id_str)) addPost(post);
}

/** Also removes them from the posts that quote them. */
export function removePosts(ids: readonly string[]): void {
  const gone = new Set(ids);
  received = received
    .filter(({ id_str }) => !gone.has(id_str))
    .map((post) => (gone.has(post.quoted_tweet?.id_str ?? "") ? { ...post, quoted_tweet: undefined } : post));
  show();
}

/** Takes them newest first. */
export function addMissedPosts(posts: readonly Post[]): void {
  [...posts].reverse().forEach(take);
  received.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  show();
  feedLoaded$.set(true);
}

settings$.onChange(() => {
  verdicts = new WeakMap();
  show();
});
