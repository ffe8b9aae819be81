import { passesFeedFilter } from "../../protocol/feed-rules";
import type { Post } from "../../protocol/post";
import { settings$, settingsOrDefaults } from "./account";
import { CursorList } from "./cursor-list";

const FEED_CAPACITY = 25;
/** Hidden posts are kept for a while too, so that loosening a filter shows them. */
const RECEIVED_KEPT = 500;

export const feed = new CursorList<Post>((post) => post.id_str);

/** Newest first. */
let received: Post[] = [];

function show(): void {
  const settings = settingsOrDefaults();
  const cursor = feed.cursor$.peek();
  const passing = received.filter((post) => passesFeedFilter(post, settings));
  const shown = new Set(passing.filter((post, index) => index < FEED_CAPACITY || post.id_str === cursor));
  received = received.filter((post, index) => index < RECEIVED_KEPT || shown.has(post));
  feed.replace([...shown]);
}

/** Returns false for a post that was already there. */
export function addPost(post: Post): boolean {
  if (received.some(({ id_str }) => id_str === post.id_str)) return false;
  received.unshift(post);
  show();
  return true;
}

export function addMissedPosts(posts: Post[]): void {
  const known = new Set(received.map(({ id_str }) => id_str));
  received = [...posts.filter(({ id_str }) => !known.has(id_str)), ...received];
  received.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  show();
}

settings$.onChange(show);
