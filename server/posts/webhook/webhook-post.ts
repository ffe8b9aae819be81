import { createHash } from "node:crypto";
import type { Post } from "../../../protocol/posts/post";
import { postIdIn } from "../../../protocol/posts/post-facts";
import type { WebhookPost } from "../../../protocol/posts/webhook";
import { isoTime } from "../../store/database";
import { codePoints } from "../../../protocol/text/marks";
import { entitiesIn, UNKNOWN_AUTHOR } from "../sources/text-entities";

/** A post on X or Bluesky gets the id that its own source would give it, so that the two copies merge. */
export const webhookPostId = (url: string): string =>
  postIdIn(url) ?? `web:${createHash("sha256").update(url).digest("base64url").slice(0, 22)}`;

export function toWebhookPost(sent: WebhookPost, now: number): Post {
  const { url, text, author, createdAt, editedAt, replyTo, images = [] } = sent;
  const id = webhookPostId(url);
  return {
    id_str: id,
    text,
    created_at: isoTime(Math.min(createdAt ?? now, now)),
    edited_at: editedAt === undefined ? undefined : isoTime(editedAt),
    url,
    source: "other",
    in_reply_to_status_id_str: replyTo && webhookPostId(replyTo),
    favorite_count: 0,
    entities: entitiesIn(text),
    display_text_range: [0, codePoints(text)],
    mediaDetails: images.map((image) => ({ type: "photo", media_url_https: image })),
    user: {
      ...UNKNOWN_AUTHOR,
      network: id.startsWith("web:") ? "web" : id.startsWith("bsky:") ? "bluesky" : undefined,
      id_str: author.id,
      name: author.name ?? author.handle,
      screen_name: author.handle,
      profile_image_url_https: author.avatar ?? "",
      verified: author.verified ?? false,
      follower_count: author.followers ?? null,
      description: author.description ?? "",
    },
  };
}
