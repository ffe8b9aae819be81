import type { Post, PostUser } from "./post";

/** Whether a repeated post adds its mint. A Believe post is sent again once its coin has launched. */
export function addsMint(repeat: Post, known: Post): boolean {
  return repeat.token?.mint !== undefined && known.token?.mint === undefined;
}

export const smartFollowerCount = (user: PostUser): number | null =>
  user.smart_follower_count ?? user.smart_followers?.length ?? null;

export const idsOf = ({ id_str, other_ids = [] }: Post): string[] => [id_str, ...other_ids];

/** `author` is a DID or a handle. */
export const blueskyPostId = (author: string, key: string): string => `bsky:${author.toLowerCase()}/${key}`;

export const blueskyPostUrl = (id: string): string =>
  `https://bsky.app/profile/${id.replace(/^bsky:/, "").replace("/", "/post/")}`;

const X_POST_URL =
  /^(?:https?:\/\/)?(?:(?:www|mobile)\.)?(?:x|twitter|[fv]xtwitter|fixupx|fixvx)\.com\/(?:i\/web|\w+)\/status(?:es)?\/(\d+)/i;
const BLUESKY_POST_URL = /^(?:https?:\/\/)?bsky\.app\/profile\/([\w.:%-]+)\/post\/([\w.:~-]+)/i;

/** The id of the post on X or Bluesky that a link leads to. */
export function postIdIn(link: string): string | null {
  const [, author, key] = BLUESKY_POST_URL.exec(link.trim()) ?? [];
  return author && key ? blueskyPostId(author, key) : (X_POST_URL.exec(link.trim())?.[1] ?? null);
}
