import type { PostEntities, PostUser } from "../../../protocol/posts/post";

const LONGEST_SHOWN_LINK = 40;
const ENTITY =
  /(?<url>https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]'])|(?<![\p{L}\p{N}_$])(?:#(?<hashtag>\p{L}[\p{L}\p{N}_]*)|\$(?<symbol>[A-Za-z]\w{0,15})\b|@(?<mention>\w+))/gu;
const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

export const codePoints = (text: string): number => text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);

export const noEntities = (): PostEntities => ({ hashtags: [], symbols: [], user_mentions: [], urls: [], media: [] });

/** A link is shown as its destination, whatever label its author gave it. */
export function linkEntity(url: string, indices: [number, number]): PostEntities["urls"][number] {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  const shown = parsed?.host ? `${parsed.host}${parsed.pathname}${parsed.search}`.replace(/\/$/, "") : url;
  const longest = Math.max(LONGEST_SHOWN_LINK, parsed?.host.length ?? 0);
  const display_url = shown.length > longest ? `${shown.slice(0, longest)}…` : shown;
  return { indices, url, expanded_url: url, display_url };
}

/** For text that comes with no entities marked. */
export function entitiesIn(text: string): PostEntities {
  const entities = noEntities();
  let [unit, point] = [0, 0];
  for (const match of text.matchAll(ENTITY)) {
    [unit, point] = [match.index, point + codePoints(text.slice(unit, match.index))];
    const indices: [number, number] = [point, point + codePoints(match[0])];
    const { url, hashtag, symbol, mention } = match.groups ?? {};
    if (url) entities.urls.push(linkEntity(url, indices));
    if (hashtag) entities.hashtags.push({ indices, text: hashtag });
    if (symbol) entities.symbols.push({ indices, text: symbol });
    if (mention) entities.user_mentions.push({ indices, screen_name: mention });
  }
  return entities;
}

/** An author of whom nothing is known. */
export const UNKNOWN_AUTHOR: PostUser = {
  name: "Unknown author",
  screen_name: "",
  profile_image_url_https: "",
  profile_image_shape: "Circle",
  verified: false,
  is_blue_verified: false,
  follower_count: null,
  description: "",
  smart_followers: null,
};
