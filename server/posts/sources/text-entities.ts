import type { PostEntities, PostUser } from "../../../protocol/posts/post";
import { marksIn } from "../../../protocol/text/marks";

const LONGEST_SHOWN_LINK = 40;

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
  for (const { kind, text: read, indices } of marksIn(text)) {
    if (kind === "link") entities.urls.push(linkEntity(read, indices));
    else if (kind === "mention") entities.user_mentions.push({ indices, screen_name: read });
    else entities[kind === "ticker" ? "symbols" : "hashtags"].push({ indices, text: read });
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
