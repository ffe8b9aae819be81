import type { Post, QuotedPost } from "../../../protocol/posts/post";
import { type Author, authorOf } from "../../../protocol/posts/tiers";
import { WARNING_WORDS } from "../../../protocol/trading/rule-words";
import { holdsPhrase, isRepost, ownPartOf, type PostArrival } from "../../automation/rules/occasions";
import { termsOf } from "../../market/links/post-terms";
import { UNKNOWN_AUTHOR } from "../../posts/sources/text-entities";

export const FORMAT = 1;

/** As much of a post as a rule reads. Other people's words are never kept, only the coins that they name. */
export interface RecordedPost {
  format: typeof FORMAT;
  id: string;
  /** When it arrived, in Unix milliseconds. */
  at: number;
  createdAt: string;
  author: Author;
  name: string;
  url: string;
  text: string;
  links: string[];
  quoted?: string;
  parent?: string;
  token?: Pick<NonNullable<Post["token"]>, "mint">;
  editedAt?: string;
  missed: boolean;
  /** Set once it has been deleted. `text` then holds only the coins that it named. */
  deleted?: { hadWarning: boolean };
}

/** It is never empty, since a post with no text is one that a rule ignores. */
function coinsNamedIn(post: Post): string {
  const { addresses, tickers } = termsOf(post);
  return [...addresses, ...[...tickers].map((ticker) => `$${ticker}`), "…"].join(" ");
}

export function toRecordedPost({ post, parent, missed, now }: Omit<PostArrival, "isRepeat">): RecordedPost {
  const { quoted_tweet: quoted, user, token } = post;
  return {
    format: FORMAT,
    id: post.id_str,
    at: now,
    createdAt: post.created_at,
    author: authorOf(user),
    name: user.name,
    url: post.url,
    text: isRepost(post) ? `RT @_: ${coinsNamedIn(post)}` : post.text,
    links: isRepost(post) ? [] : post.entities.urls.map(({ expanded_url }) => expanded_url),
    quoted: quoted && coinsNamedIn(quoted),
    parent: parent && coinsNamedIn(parent),
    token: token && { mint: token.mint },
    editedAt: post.edited_at,
    missed,
  };
}

function postWith({ id, createdAt, author, name, url }: RecordedPost, text: string, links: string[] = []): QuotedPost {
  const urls = links.map((link) => ({
    indices: [0, 0] as [number, number],
    url: "",
    expanded_url: link,
    display_url: "",
  }));
  return {
    id_str: id,
    text,
    created_at: createdAt,
    url,
    source: "other",
    favorite_count: 0,
    entities: { hashtags: [], user_mentions: [], symbols: [], media: [], urls },
    display_text_range: [0, 0],
    mediaDetails: [],
    user: {
      ...UNKNOWN_AUTHOR,
      network: author.network === "x" ? undefined : author.network,
      id_str: author.id,
      name,
      screen_name: author.handle,
    },
  };
}

/** The post as a rule met it. What no rule reads is left blank. */
export function toArrival(recorded: RecordedPost): PostArrival {
  const { text, links, quoted, parent, token, editedAt, missed, at } = recorded;
  const quoted_tweet = quoted === undefined ? undefined : postWith(recorded, quoted);
  return {
    post: { ...postWith(recorded, text, links), quoted_tweet, token, edited_at: editedAt },
    parent: parent === undefined ? undefined : postWith(recorded, parent),
    missed,
    isRepeat: false,
    now: at,
  };
}

/** A replay must still count a deleted post, since those are often the ones whose coins fell. */
export function withoutText(recorded: RecordedPost): RecordedPost {
  if (recorded.deleted) return recorded;
  const { post } = toArrival({ ...recorded, token: undefined });
  const own = ownPartOf(post);
  const hadWarning = WARNING_WORDS.some((phrase) => holdsPhrase(own, phrase));
  return { ...recorded, text: isRepost(post) ? recorded.text : coinsNamedIn(own), links: [], deleted: { hadWarning } };
}
