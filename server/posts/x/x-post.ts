import type { Post, PostMedia, PostUser, QuotedPost } from "../../../protocol/posts/post";
import { DEFAULT_BELIEVE_HANDLE, recogniseBelieve } from "../feed/believe";
import type { XMedia, XPayload, XPost, XUser } from "./x-schema";
import { toPlainText, unescaped } from "./x-text";

type Includes = XPayload["includes"];

const X_EPOCH_MS = 1_288_834_974_657;
const BADGES: Partial<Record<string, PostUser["verified_type"]>> = { business: "Business", government: "Government" };

const REPOST_MARK = /^RT @\w+:/;

/** A post's id encodes its time to the millisecond. `created_at` has only seconds, and may be absent. */
export function writtenAt({ id, created_at }: XPost): number {
  const exact = Number(BigInt(id) >> 22n) + X_EPOCH_MS;
  const stated = created_at === undefined ? exact : Date.parse(created_at);
  return Math.abs(exact - stated) < 1_000 ? exact : stated;
}

function toUser(user: XUser | undefined, authorId: string | undefined): PostUser {
  const badge = BADGES[user?.verified_type ?? ""];
  return {
    id_str: user?.id ?? authorId,
    name: user?.name ?? "Unknown author",
    screen_name: user?.username ?? "",
    profile_image_url_https: user?.profile_image_url ?? "",
    profile_image_shape: badge === "Business" ? "Square" : "Circle",
    verified: (user?.verified ?? false) || badge !== undefined,
    is_blue_verified: user?.verified_type === "blue",
    verified_type: badge,
    follower_count: user?.public_metrics?.followers_count ?? null,
    description: unescaped(user?.description ?? ""),
    smart_followers: null,
  };
}

function toMedia({ type, url, preview_image_url, width, height, alt_text, variants }: XMedia): PostMedia {
  const isPhoto = type === "photo";
  return {
    type: isPhoto ? "photo" : "video",
    media_url_https: url ?? preview_image_url ?? "",
    original_info: width && height ? { width, height } : undefined,
    ext_alt_text: alt_text,
    video_info: isPhoto
      ? undefined
      : { variants: variants.map(({ bit_rate, ...variant }) => ({ ...variant, bitrate: bit_rate })) },
  };
}

function referenceOf(post: XPost, type: string): string | undefined {
  return (post.referenced_tweets ?? post.referenced_posts)?.find((reference) => reference.type === type)?.id;
}

function toQuotedPost(post: XPost, { users, media }: Includes): QuotedPost {
  const user = toUser(
    users.find(({ id }) => id === post.author_id),
    post.author_id,
  );
  const note = post.note_tweet ?? post.note_post;
  const repliesTo = referenceOf(post, "replied_to");
  const addressee = [...users, ...post.entities.mentions].find(({ id }) => id && id === post.in_reply_to_user_id);
  return {
    id_str: post.id,
    created_at: post.created_at ?? new Date(writtenAt(post)).toISOString(),
    url: `https://x.com/${user.screen_name || "i"}/status/${post.id}`,
    source: "other",
    ...(note ? toPlainText(note.text, note.entities) : toPlainText(post.text, post.entities, post.display_text_range)),
    in_reply_to_status_id_str: repliesTo,
    in_reply_to_screen_name: repliesTo && addressee?.username,
    favorite_count: post.public_metrics.like_count,
    mediaDetails: post.attachments.media_keys.flatMap((key) =>
      media
        .filter((item) => item.media_key === key)
        .slice(0, 1)
        .map(toMedia),
    ),
    user,
  };
}

function referencedPost(post: XPost, type: string, includes: Includes): XPost | undefined {
  const wanted = referenceOf(post, type);
  return [...includes.tweets, ...includes.posts].find(({ id }) => id === wanted);
}

function toPost(post: XPost, includes: Includes): Post {
  const reposted = referencedPost(post, "retweeted", includes);
  const quoted = reposted ?? referencedPost(post, "quoted", includes);
  const mapped: Post = { ...toQuotedPost(post, includes), quoted_tweet: quoted && toQuotedPost(quoted, includes) };
  // A repost's own text is the original cut short, often in the middle of an address, so the original is shown.
  if (reposted) mapped.display_text_range = [0, REPOST_MARK.exec(mapped.text)?.[0].length ?? 0];
  const history = post.edit_history_tweet_ids ?? post.edit_history_post_ids ?? [];
  if (history.length > 1) mapped.other_ids = history.filter((id) => id !== post.id);
  if (history.indexOf(post.id) > 0) mapped.edited_at = new Date(writtenAt(post)).toISOString();
  return mapped;
}

export function toPosts({ data, includes }: XPayload, believeHandle: string | null = DEFAULT_BELIEVE_HANDLE): Post[] {
  return data.map((post) => {
    const repliedTo = referencedPost(post, "replied_to", includes);
    return recogniseBelieve(toPost(post, includes), repliedTo && toPost(repliedTo, includes), believeHandle);
  });
}
