import { inChunks } from "../../base/queues";
import type { DeletionCheck } from "../sources/source";
import type { Spending } from "../sources/spending";
import { type XApi, XError } from "./x-api";
import { type XPayload, xPayloadSchema } from "./x-schema";

export const IDS_PER_LOOKUP = 100;

export const X_FIELDS = {
  "tweet.fields":
    "created_at,author_id,entities,attachments,referenced_tweets,in_reply_to_user_id,public_metrics,display_text_range,note_tweet",
  expansions:
    "author_id,in_reply_to_user_id,attachments.media_keys,referenced_tweets.id,referenced_tweets.id.author_id,referenced_tweets.id.attachments.media_keys",
  "user.fields": "description,profile_image_url,public_metrics,verified,verified_type",
  "media.fields": "type,url,preview_image_url,variants,width,height,alt_text",
};

/** X is renaming "tweet" to "post" in its parameters, one route at a time. */
export type XWord = "tweet" | "post";

const OWN_PARTS = "author_id,in_reply_to_user_id,attachments.media_keys";

/** The new parameters differ in more than name: ids come only as expansions, and expansions do not nest. */
const FIELDS_IN: Record<XWord, Record<string, string>> = {
  tweet: X_FIELDS,
  post: {
    "post.fields": "created_at,entities,attachments,public_metrics,display_text_range,note_post",
    expansions: `${OWN_PARTS},referenced_posts`,
    "user.fields": X_FIELDS["user.fields"],
    "media.fields": X_FIELDS["media.fields"],
  },
};

/** Fetches whole posts, by id or by search, and counts their cost. */
export class XPostLookup {
  /** X charges for each post once a day, however often it is asked. */
  readonly deletionCheck: DeletionCheck = {
    covers: (id) => /^\d{1,19}$/.test(id),
    goneAmong: async (posts, signal) => {
      if (this.spending.isCapped) throw new Error("The daily cap at X is spent.");
      const gone: string[] = [];
      for (const batch of inChunks(
        posts.map(({ id }) => id),
        IDS_PER_LOOKUP,
      ))
        gone.push(...(await this.goneAmong(batch, signal)));
      return gone;
    },
  };

  constructor(
    private readonly api: XApi,
    private readonly spending: Spending,
    private word: XWord,
  ) {}

  byIds(ids: string[], signal: AbortSignal): Promise<XPayload> {
    return this.fetch("GET /2/tweets", { ids: ids.join() }, signal);
  }

  search(query: string, since: string, most: number, signal: AbortSignal): Promise<XPayload> {
    return this.fetch("GET /2/tweets/search/recent", { query, start_time: since, max_results: most }, signal);
  }

  /** Those that X says are gone, or no longer public. */
  async goneAmong(ids: string[], signal: AbortSignal): Promise<string[]> {
    const payload = await this.api.call("GET /2/tweets", xPayloadSchema, { query: { ids: ids.join() }, signal });
    this.spending.chargePosts(payload);
    const gone = payload.errors.filter(({ title = "" }) => /^(Not Found|Authorization) Error/.test(title));
    return ids.filter((id) => gone.some(({ resource_id, value }) => (resource_id ?? value) === id));
  }

  private async fetch(route: `GET /2/${string}`, query: object, signal: AbortSignal): Promise<XPayload> {
    const ask = async (word: XWord): Promise<XPayload> => {
      const payload = await this.api.call(route, xPayloadSchema, { query: { ...query, ...FIELDS_IN[word] }, signal });
      this.word = word;
      return payload;
    };
    const { word } = this;
    const payload = await ask(word).catch((error: unknown) => {
      if (!(error instanceof XError && error.status === 400)) throw error;
      return ask(word === "tweet" ? "post" : "tweet");
    });
    this.spending.chargePosts(payload);
    // If this fails, the post is shown without the author and pictures of the post that it refers to.
    return this.withReferencesWhole(payload, signal).catch(() => payload);
  }

  /**
   * With the new parameters, a referenced post comes without details. It is already paid for, so fetch it separately.
   */
  private async withReferencesWhole(payload: XPayload, signal: AbortSignal): Promise<XPayload> {
    const { tweets, posts, users, media } = payload.includes;
    const bare = posts.filter(
      ({ author_id, attachments }) =>
        !users.some(({ id }) => id === author_id) ||
        attachments.media_keys.some((key) => !media.some(({ media_key }) => media_key === key)),
    );
    if (bare.length === 0 || this.spending.isCapped) return payload;
    const ids = [...new Set(bare.map(({ id }) => id))].slice(0, IDS_PER_LOOKUP).join();
    const query = { ids, ...FIELDS_IN.post, expansions: OWN_PARTS };
    const more = await this.api.call("GET /2/tweets", xPayloadSchema, { query, signal });
    this.spending.chargePosts(more);
    const includes = {
      tweets,
      // Order matters: readers take the first entry with a given id.
      posts: [...more.data, ...posts],
      users: [...users, ...more.includes.users],
      media: [...media, ...more.includes.media],
    };
    return { ...payload, includes };
  }
}
