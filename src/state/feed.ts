import { passesFeedFilter } from "../../protocol/posts/feed-rules";
import { addsMint, type Post } from "../../protocol/posts/post";
import { settings$, settingsOrDefaults } from "./account";
import { CursorList } from "../ui/lists/cursor-list";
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

/** Newest first. */
let received: Post[] = [];
/** Caches filter results, so that a long feed is not checked against a long blacklist on every new post. */
let verdicts = new WeakMap<Post, boolean>();

function passes(post: Post): boolean {
  const verdict = verdicts.get(post) ?? passesFeedFilter(post, settingsOrDefaults());
  verdicts.set(post, verdict);
  return verdict;
}

function show(): void {
  const { capacity } = settingsOrDefaults().twitterFeed;
  const cursor = feed.cursor$.peek();
  const shown = new Set(received.filter(passes).filter((post, index) => index < capacity || post.id_str === cursor));
  received = received.filter((post, index) => index < RECEIVED_KEPT || shown.has(post));
  filteredOut$.set(received.filter((post) => !passes(post)).length);
  feed.replace([...shown]);
}

/** Returns false for a post that was already there. The server has merged the copies, so its latest is the best. */
function take(post: Post): boolean {
  const known = received.find(({ id_str }) => id_str === post.id_str);
  if (!known) received.unshift(post);
  // A server that has restarted may know less than it did.
  else if (!addsMint(known, post)) received[received.indexOf(known)] = post;
  return !known;
}

/** Returns whether the post is new. */
export function addPost(post: Post): boolean {
  const isNew = take(post);
  show();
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
