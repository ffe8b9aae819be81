import type { PostEntities } from "../../protocol/post";
import type { XEntities } from "./x-schema";

const ESCAPES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

export const unescaped = (text: string): string =>
  text.replace(/&(?:amp|lt|gt);/g, (escape) => ESCAPES[escape] ?? escape);

export interface PlainText {
  text: string;
  entities: PostEntities;
  display_text_range: [number, number];
}

/** X counts code points of the escaped text. Ours count code points of the text as it reads. */
export function toPlainText(escaped: string, entities: XEntities, shown?: [number, number]): PlainText {
  const characters = Array.from(escaped);
  const placeOf = (offset: number): number =>
    Array.from(unescaped(characters.slice(0, Math.max(0, offset)).join(""))).length;
  const placed = ({ start, end }: { start: number; end: number }): { indices: [number, number] } => ({
    indices: [placeOf(start), placeOf(end)],
  });
  const links = entities.urls.map((link) => ({
    isMedia: link.media_key !== undefined || /^pic\.(twitter|x)\.com\//.test(link.display_url ?? ""),
    entity: {
      ...placed(link),
      url: link.url,
      expanded_url: link.expanded_url ?? link.url,
      display_url: link.display_url ?? link.url,
    },
  }));
  const [start, end] = shown ?? [0, characters.length];
  return {
    text: unescaped(escaped),
    display_text_range: [placeOf(start), placeOf(end)],
    entities: {
      hashtags: entities.hashtags.map((tag) => ({ ...placed(tag), text: tag.tag })),
      symbols: entities.cashtags.map((tag) => ({ ...placed(tag), text: tag.tag })),
      user_mentions: entities.mentions.map((mention) => ({ ...placed(mention), screen_name: mention.username })),
      urls: links.filter(({ isMedia }) => !isMedia).map(({ entity }) => entity),
      media: links.filter(({ isMedia }) => isMedia).map(({ entity }) => entity),
    },
  };
}
