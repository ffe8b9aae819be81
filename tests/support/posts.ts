import type { Post, PostUser } from "../../protocol/posts/post";
import { toPosts } from "../../server/posts/x/x-post";
import { xPayloadSchema } from "../../server/posts/x/x-schema";

let serial = 0;

/** An entity's span as X gives it: in code points of the escaped text. */
export function spanOf(escapedText: string, part: string) {
  const start = Array.from(escapedText.slice(0, escapedText.indexOf(part))).length;
  return { start, end: start + Array.from(part).length };
}

export const xUser = (username: string, followers = 5_000) => ({
  id: `id-${username}`,
  name: username,
  username,
  public_metrics: { followers_count: followers },
});

/** A made-up post in X's v2 form, with its mentions marked. */
export function xPost(author: string, text: string, more: object = {}) {
  const mentions = [...text.matchAll(/@(\w+)/g)].map(([part, username]) => ({ ...spanOf(text, part), username }));
  const created_at = new Date().toISOString();
  return { id: String(++serial), author_id: `id-${author}`, text, created_at, entities: { mentions }, ...more };
}

export const mapped = (payload: unknown, believeHandle?: string) =>
  toPosts(xPayloadSchema.parse(payload), believeHandle);

export function makePost(text: string, user: Partial<PostUser> = {}, more: Partial<Post> = {}): Post {
  const post = mapped({ data: xPost("madeup", text), includes: { users: [xUser("madeup")] } })[0]!;
  return { ...post, ...more, user: { ...post.user, ...user } };
}
