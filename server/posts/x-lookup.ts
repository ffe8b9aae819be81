import type { Spending } from "./spending";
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

const fieldsIn = (word: XWord): Record<string, string> =>
  Object.fromEntries(
    Object.entries(X_FIELDS).map((pair) => pair.map((text) => text.replaceAll("tweet", word)) as [string, string]),
  );

/** Fetches whole posts, by id or by search, and counts their cost. */
export class XPostLookup {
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
      const payload = await this.api.call(route, xPayloadSchema, { query: { ...query, ...fieldsIn(word) }, signal });
      this.word = word;
      return payload;
    };
    const { word } = this;
    const payload = await ask(word).catch((error: unknown) => {
      if (!(error instanceof XError && error.status === 400)) throw error;
      return ask(word === "tweet" ? "post" : "tweet");
    });
    this.spending.chargePosts(payload);
    return payload;
  }
}
