import type { Post, PostUser } from "../../../protocol/posts/post";
import { idsOf } from "../../../protocol/posts/post-facts";

export interface Copy {
  post: Post;
  partial: boolean;
}

const versionOf = ({ edited_at }: Post): number => (edited_at === undefined ? 0 : Date.parse(edited_at));

function fullerUser(known: PostUser, other: PostUser): PostUser {
  const [fuller, lesser] =
    known.screen_name === "" || (known.follower_count === null && other.follower_count !== null)
      ? [other, known]
      : [known, other];
  return fuller.id_str === undefined && lesser.id_str !== undefined ? { ...fuller, id_str: lesser.id_str } : fuller;
}

/**
 * A truncated text ends in a link and can be longer than the full one, so length decides only between partial copies.
 */
function saysMore(copy: Copy, known: Copy): boolean {
  return known.partial && (!copy.partial || copy.post.text.length > known.post.text.length);
}

/** The best of two copies of a post. It keeps the id and the time by which the post was first known. */
export function merged(known: Copy, copy: Copy): Copy {
  const newer = versionOf(copy.post) - versionOf(known.post);
  const [best, rest] = newer > 0 || (newer === 0 && saysMore(copy, known)) ? [copy, known] : [known, copy];
  const { id_str, created_at, token } = known.post;
  const otherIds = [...new Set([...idsOf(known.post), ...idsOf(copy.post)])].filter((id) => id !== id_str);
  const post: Post = {
    ...known.post,
    ...best.post,
    id_str,
    created_at,
    user: fullerUser(known.post.user, copy.post.user),
    source: copy.post.source === "believe" ? "believe" : known.post.source,
    // The first mint stays: a trader may already be acting on it.
    token: token && copy.post.token ? { ...copy.post.token, ...token } : (token ?? copy.post.token),
    other_ids: otherIds.length > 0 ? otherIds : undefined,
  };
  // An edit may have taken a picture or a quote away, so only a copy of the same version fills gaps.
  if (newer === 0) {
    if (post.mediaDetails.length === 0) post.mediaDetails = rest.post.mediaDetails;
    post.quoted_tweet ??= rest.post.quoted_tweet;
    post.in_reply_to_status_id_str ??= rest.post.in_reply_to_status_id_str;
    post.in_reply_to_screen_name ??= rest.post.in_reply_to_screen_name;
  }
  return { post, partial: best.partial };
}

/** Fields that are undefined, and their order, make no difference. */
export function readsTheSame(a: Post, b: Post): boolean {
  const names = Object.keys({ ...a, ...b }) as (keyof Post)[];
  return names.every((name) => a[name] === b[name] || JSON.stringify(a[name]) === JSON.stringify(b[name]));
}
