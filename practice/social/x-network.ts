import { LRUCache } from "lru-cache";
import { Signal } from "../../protocol/base/signal";
import { type Author, followedBy } from "./cast";
import { drawAvatar, drawScene, SCENE_SIZE } from "./drawings";
import type { Ipfs, StoredFile } from "./ipfs";

export interface PostDraft {
  author: Author;
  text: string;
  /** One for each picture. */
  pictureSeeds?: number[];
  repliesTo?: MadeUpPost;
  quotes?: MadeUpPost;
}

export interface MadeUpPost extends PostDraft {
  id: string;
  timeMs: number;
}

const X_EPOCH_MS = 1_288_834_974_657;
const POSTS_KEPT = 300;
const DELETIONS_KEPT = 2_000;
const ENTITY =
  /(?<url>https?:\/\/\S+)|(?<![\w&])(?:#(?<hashtag>\p{L}[\p{L}\d_]*)|\$(?<cashtag>[A-Za-z]\w{0,11})|@(?<mention>\w+))/gu;

const escaped = (text: string): string => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");
const codePoints = (text: string): number => Array.from(text).length;

/** As X does it: offsets count code points of the escaped text. */
function entitiesOf(text: string, mediaKey: string | undefined): Partial<Record<string, object[]>> {
  const entities: Partial<Record<string, object[]>> = {};
  for (const match of text.matchAll(ENTITY)) {
    const start = codePoints(text.slice(0, match.index));
    const span = { start, end: start + codePoints(match[0]) };
    const { url, hashtag, cashtag, mention } = match.groups ?? {};
    const isMedia = mediaKey !== undefined && span.end === codePoints(text);
    const link = url?.replaceAll("&amp;", "&");
    const display = link?.replace(/^https?:\/\//, "");
    if (link)
      (entities.urls ??= []).push({
        ...span,
        url: link,
        expanded_url: link,
        display_url: display,
        media_key: isMedia ? mediaKey : undefined,
      });
    if (hashtag) (entities.hashtags ??= []).push({ ...span, tag: hashtag });
    if (cashtag) (entities.cashtags ??= []).push({ ...span, tag: cashtag });
    if (mention) (entities.mentions ??= []).push({ ...span, username: mention });
  }
  return entities;
}

function picturesOf({ id, pictureSeeds = [] }: MadeUpPost): { key: string; seed: number }[] {
  return pictureSeeds.map((seed, index) => ({ key: `3_${id}${index}`, seed }));
}

const referencesOf = ({ repliesTo, quotes }: MadeUpPost): MadeUpPost[] => [repliesTo ?? [], quotes ?? []].flat();

export const postIdAt = (timeMs: number, serial: number): string =>
  ((BigInt(Math.floor(timeMs) - X_EPOCH_MS) << 22n) + BigInt(serial % 4_096)).toString();

export const postUrl = ({ author, id }: Pick<MadeUpPost, "author" | "id">): string =>
  `https://x.com/${author.handle}/status/${id}`;

/** Made-up posts, written out as X's v2 API would. */
export class XNetwork {
  readonly published = new Signal<MadeUpPost>();
  readonly deleted = new Signal<MadeUpPost>();
  /** Oldest first. */
  readonly posts: MadeUpPost[] = [];
  /** A post that it has merely forgotten is not among them, since a deletion can sell a position. */
  readonly deletedIds = new LRUCache<string, true>({ max: DELETIONS_KEPT });
  private serial = 0;

  constructor(private readonly ipfs: Ipfs) {}

  publish(draft: PostDraft, timeMs: number): MadeUpPost {
    const post = { ...draft, id: postIdAt(timeMs, this.serial++), timeMs };
    if (this.posts.push(post) > POSTS_KEPT) this.posts.shift();
    this.published.emit(post);
    return post;
  }

  /** Returns whether there was such a post. */
  delete(id: string): boolean {
    const at = this.posts.findIndex((post) => post.id === id);
    if (at >= 0) this.deletedIds.set(id, true);
    for (const post of at < 0 ? [] : this.posts.splice(at, 1)) this.deleted.emit(post);
    return at >= 0;
  }

  user(author: Author, origin: string): object {
    return {
      id: author.id,
      name: author.name,
      username: author.handle,
      description: author.bio,
      verified: author.badge !== "none",
      verified_type: author.badge,
      profile_image_url: this.link(drawAvatar(Number(author.id) % 1_000), origin),
      public_metrics: { followers_count: author.followers, following_count: followedBy(author).length },
    };
  }

  data(post: MadeUpPost): Record<string, unknown> {
    const { id, author, repliesTo, quotes } = post;
    const mediaKeys = picturesOf(post).map(({ key }) => key);
    const [mediaKey] = mediaKeys;
    const text = escaped(post.text) + (mediaKey ? ` https://example.com/photo/${id}` : "");
    const references = [
      ...(repliesTo ? [{ type: "replied_to", id: repliesTo.id }] : []),
      ...(quotes ? [{ type: "quoted", id: quotes.id }] : []),
    ];
    return {
      id,
      text,
      edit_history_tweet_ids: [id],
      author_id: author.id,
      created_at: new Date(post.timeMs).toISOString(),
      entities: entitiesOf(text, mediaKey),
      public_metrics: { like_count: Math.floor(author.followers / (400 + Number(BigInt(id) % 900n))) },
      in_reply_to_user_id: repliesTo?.author.id,
      referenced_tweets: references.length > 0 ? references : undefined,
      attachments: mediaKey && { media_keys: mediaKeys },
    };
  }

  /** What the stream brings along. Pictures are served by the net's own gateway, at `origin`. */
  includes(posts: MadeUpPost[], origin: string): object {
    const referenced = posts.flatMap(referencesOf);
    const all = [...new Set([...posts, ...referenced])];
    return {
      tweets: referenced.map((post) => this.data(post)),
      users: this.users(all, origin),
      media: this.media(all, origin),
    };
  }

  /** A lookup says "post" for "tweet", and cannot expand the author or the media of a post that is referred to. */
  lookedUp(posts: MadeUpPost[], expansions: string[], origin: string): object {
    const expanded = <Item>(name: string, items: Item[]): Item[] => (expansions.includes(name) ? items : []);
    const renamed = (post: MadeUpPost): object =>
      Object.fromEntries(Object.entries(this.data(post)).map(([key, value]) => [key.replace("tweet", "post"), value]));
    const answered = posts.flatMap(({ repliesTo }) => repliesTo ?? []);
    const includes = {
      posts: expanded("referenced_posts", posts.flatMap(referencesOf)).map(renamed),
      users: this.users([...expanded("author_id", posts), ...expanded("in_reply_to_user_id", answered)], origin),
      media: this.media(expanded("attachments.media_keys", posts), origin),
    };
    return { data: posts.map(renamed), includes };
  }

  private users(posts: MadeUpPost[], origin: string): object[] {
    return [...new Set(posts.map(({ author }) => author))].map((author) => this.user(author, origin));
  }

  private media(posts: MadeUpPost[], origin: string): object[] {
    return posts.flatMap(picturesOf).map(({ key, seed }) => ({
      media_key: key,
      type: "photo",
      url: this.link(drawScene(seed), origin),
      alt_text: "Drawn hills under a sun",
      ...SCENE_SIZE,
    }));
  }

  private link(file: StoredFile, origin: string): string {
    return `${origin}/ipfs/${this.ipfs.add(file)}`;
  }
}
