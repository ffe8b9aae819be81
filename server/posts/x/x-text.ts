import type { PostEntities } from "../../../protocol/posts/post";
import { codePoints } from "../../../protocol/text/marks";
import type { XEntities } from "./x-schema";

const ESCAPE = /&(?:amp|lt|gt);/g;
const ESCAPES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

export const unescaped = (text: string): string => text.replace(ESCAPE, (escape) => ESCAPES[escape] ?? escape);

export interface PlainText {
  text: string;
  entities: PostEntities;
  display_text_range: [number, number];
}

/** X's indices count code points of the escaped text. Ours count code points of the unescaped text. */
export function toPlainText(escaped: string, entities: XEntities, shown?: [number, number]): PlainText {
  const length = codePoints(escaped);
  const escapes = [...escaped.matchAll(ESCAPE)].map(({ 0: escape, index }) => ({
    end: codePoints(escaped.slice(0, index)) + escape.length,
    saved: escape.length - 1,
  }));
  const placeOf = (offset: number): number =>
    escapes.reduce(
      (place, { end, saved }) => (end <= offset ? place - saved : place),
      Math.min(Math.max(0, offset), length),
    );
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
  const [start, end] = shown ?? [0, length];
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
