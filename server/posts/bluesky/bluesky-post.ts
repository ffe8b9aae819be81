import type { Post, PostEntities, PostMedia, PostUser } from "../../../protocol/posts/post";
import { blueskyPostId, blueskyPostUrl } from "../../../protocol/posts/post-facts";
import { tidy } from "../../../protocol/text/fold";
import { addressesIn } from "../../../protocol/text/addresses";
import { codePoints } from "../../../protocol/text/marks";
import { isoTime } from "../../store/database";
import { entitiesIn, linkEntity, noEntities, UNKNOWN_AUTHOR } from "../sources/text-entities";
import {
  type BlueskyEvent,
  type BlueskyProfile,
  type BlueskyRecord,
  POST_COLLECTION,
  recordSchema,
} from "./bluesky-schema";

const POST_URI = /^at:\/\/([\w.:%-]+)\/app\.bsky\.feed\.post\/([\w.:~-]+)$/;
const LAUNCHPAD_LINK =
  /^https?:\/\/(?:www\.)?(?:pump\.fun|letsbonk\.fun|bonk\.fun|believe\.app|raydium\.io\/launchpad|dexscreener\.com\/solana)\/\S/i;
/** What Bluesky calls an account whose handle no longer checks out. */
const INVALID_HANDLE = "handle.invalid";

export function postIdAt(uri: string | undefined): string | undefined {
  const [, did, key] = POST_URI.exec(uri ?? "") ?? [];
  return did && key ? blueskyPostId(did, key) : undefined;
}

/** Facets count bytes of UTF-8. One that starts or ends inside a character, or outside the text, is dropped. */
function entitiesOf({ text, facets = [], embed }: BlueskyRecord): PostEntities {
  const characters = Array.from(text);
  const placeAtByte = new Map([[0, 0]]);
  let bytes = 0;
  for (const [at, character] of characters.entries()) placeAtByte.set((bytes += Buffer.byteLength(character)), at + 1);

  const entities = noEntities();
  const marked: [number, number][] = [];
  for (const facet of facets) {
    const start = placeAtByte.get(facet?.index.byteStart ?? -1);
    const end = placeAtByte.get(facet?.index.byteEnd ?? -1);
    if (start === undefined || end === undefined || start >= end) continue;
    const indices: [number, number] = [start, end];
    const written = characters.slice(start, end).join("");
    const { uri, did, tag } = facet?.features[0] ?? {};
    if (uri !== undefined) entities.urls.push(linkEntity(uri, indices));
    else if (did !== undefined) entities.user_mentions.push({ indices, screen_name: written.replace(/^@/, "") });
    else if (tag !== undefined && !tidy(written).startsWith("$")) entities.hashtags.push({ indices, text: tag });
    else continue;
    marked.push(indices);
  }
  const isFree = ([start, end]: [number, number]): boolean => marked.every(([from, to]) => end <= from || start >= to);
  entities.symbols = entitiesIn(text).symbols.filter(({ indices }) => isFree(indices));

  // A link card often stands in for a link that its author then took out of the text.
  const card = (embed?.media ?? embed)?.external?.uri;
  if (card !== undefined && !entities.urls.some(({ url }) => url === card))
    entities.urls.push(linkEntity(card, [characters.length, characters.length]));
  return entities;
}

function mediaOf(did: string, { embed }: BlueskyRecord): PostMedia[] {
  const { images, items, video, aspectRatio } = embed?.media ?? embed ?? {};
  if (video) {
    const still = `https://video.bsky.app/watch/${encodeURIComponent(did)}/${video.ref.$link}/thumbnail.jpg`;
    return [{ type: "video", media_url_https: still, original_info: aspectRatio }];
  }
  const pictures = (images ?? items ?? []).filter((picture) => picture !== undefined);
  return pictures.slice(0, 4).map(({ image, alt, aspectRatio: size }) => ({
    type: "photo",
    media_url_https: `https://cdn.bsky.app/img/feed_thumbnail/plain/${did}/${image.ref.$link}@jpeg`,
    original_info: size,
    ext_alt_text: alt,
  }));
}

/** `seenAt` bounds the post's time, which is its author's own claim. */
export function toBlueskyPost(did: string, id: string, record: BlueskyRecord, seenAt: number): Post {
  const claimedAt = Date.parse(record.createdAt ?? "");
  return {
    id_str: id,
    text: record.text,
    created_at: isoTime(claimedAt < seenAt ? claimedAt : seenAt),
    url: blueskyPostUrl(id),
    source: "other",
    in_reply_to_status_id_str: postIdAt(record.reply?.parent.uri),
    favorite_count: 0,
    entities: entitiesOf(record),
    display_text_range: [0, codePoints(record.text)],
    mediaDetails: mediaOf(did, record),
    user: { ...UNKNOWN_AUTHOR, network: "bluesky", id_str: did },
  };
}

export function withAuthor(post: Post, profile: BlueskyProfile): Post {
  const handle = profile.handle === INVALID_HANDLE ? "" : profile.handle;
  const user: PostUser = {
    ...post.user,
    name: profile.displayName?.trim() || handle || post.user.name,
    screen_name: handle,
    profile_image_url_https: profile.avatar ?? "",
    verified: profile.verification?.verifiedStatus === "valid",
    follower_count: profile.followersCount ?? null,
    description: profile.description ?? "",
  };
  const key = post.id_str.slice(post.id_str.indexOf("/") + 1);
  return { ...post, user, other_ids: handle === "" ? undefined : [blueskyPostId(handle, key)] };
}

/** Throws for a post with no text. Events about anything but posts give an empty result. */
export function readCommit({ did, time_us, commit }: BlueskyEvent): {
  post?: Post;
  quotes?: string;
  deletedId?: string;
} {
  if (commit?.collection !== POST_COLLECTION) return {};
  const id = blueskyPostId(did, commit.rkey);
  if (commit.operation === "delete") return { deletedId: id };
  const record = recordSchema.parse(commit.record);
  const post = toBlueskyPost(did, id, record, time_us / 1_000);
  if (commit.operation === "update") post.edited_at = isoTime(time_us / 1_000);
  const quotes = record.embed?.record?.uri;
  return { post, quotes: postIdAt(quotes) && quotes };
}

/** Whether it holds a cashtag, a Solana address or a link to a launchpad. */
export function mentionsCoin({ text, entities: { symbols, urls } }: Post): boolean {
  return (
    symbols.some((symbol) => symbol.text.length > 1) ||
    urls.some(({ url }) => LAUNCHPAD_LINK.test(url)) ||
    addressesIn(text).length > 0
  );
}
