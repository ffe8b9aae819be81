import { request } from "undici";
import { z } from "zod";
import type { Clock } from "../../../protocol/base/clock";
import type { QuotedPost } from "../../../protocol/posts/post";
import { msUntilReset } from "../sources/rate-limit";
import { RetryLater } from "../sources/sync-job";
import { postIdAt, toBlueskyPost, withAuthor } from "./bluesky-post";
import { type BlueskyProfile, POST_COLLECTION, profileSchema, recordSchema } from "./bluesky-schema";

export const PROFILES_PER_CALL = 25;
export const POSTS_PER_CALL = 25;
const PATIENCE_MS = 10_000;
const RATE_LIMITED = "Bluesky's rate limit is reached.";

const profilesSchema = z.object({ profiles: z.array(profileSchema) });
const postsSchema = z.object({
  posts: z.array(z.object({ uri: z.string(), author: profileSchema, record: recordSchema })),
});

const urisSchema = z.object({ posts: z.array(z.object({ uri: z.string() })) });

/** Bluesky's public API, which needs no key. Its errors are sentences for the operator. */
export class BlueskyApi {
  private limitedUntil = 0;

  constructor(
    private readonly url: string,
    private readonly clock: Clock,
  ) {}

  /** Each actor is a handle or a DID. One that names nobody is left out. */
  async profiles(actors: string[], signal?: AbortSignal): Promise<BlueskyProfile[]> {
    return (await this.get("app.bsky.actor.getProfiles", "actors", actors, profilesSchema, signal)).profiles;
  }

  async post(uri: string, signal: AbortSignal): Promise<QuotedPost | undefined> {
    const [found] = (await this.get("app.bsky.feed.getPosts", "uris", [uri], postsSchema, signal)).posts;
    const id = postIdAt(found?.uri);
    if (!found || id === undefined) return undefined;
    const { author, record } = found;
    const { other_ids, ...post } = withAuthor(toBlueskyPost(author.did, id, record, this.clock.now()), author);
    return post;
  }

  /** The ids of those that it still has, out of `POSTS_PER_CALL` at most. */
  async existing(ids: string[], signal: AbortSignal): Promise<(string | undefined)[]> {
    const uris = ids.map((id) => id.replace("/", `/${POST_COLLECTION}/`).replace("bsky:", "at://"));
    const { posts } = await this.get("app.bsky.feed.getPosts", "uris", uris, urisSchema, signal);
    return posts.map(({ uri }) => postIdAt(uri));
  }

  private async get<Reply>(
    method: string,
    parameter: string,
    values: string[],
    reply: z.ZodType<Reply>,
    signal: AbortSignal | undefined,
  ): Promise<Reply> {
    const limitedMs = this.limitedUntil - this.clock.monotonic();
    if (limitedMs > 0) throw new RetryLater(RATE_LIMITED, limitedMs);
    const url = new URL(`/xrpc/${method}`, this.url);
    for (const value of values) url.searchParams.append(parameter, value);
    const options = { signal, headersTimeout: PATIENCE_MS, bodyTimeout: PATIENCE_MS, reset: true };
    const { statusCode, headers, body } = await request(url, options).catch(() => {
      throw new Error("Bluesky's API cannot be reached.");
    });
    const parsed = reply.safeParse(await body.json().catch(() => undefined));
    if (statusCode === 429) {
      const waitMs = msUntilReset(headers["ratelimit-reset"], this.clock);
      this.limitedUntil = this.clock.monotonic() + waitMs;
      throw new RetryLater(RATE_LIMITED, waitMs);
    }
    if (statusCode !== 200) throw new Error(`Bluesky's API answered ${statusCode}.`);
    if (!parsed.success) throw new Error("Bluesky's answer could not be read.");
    return parsed.data;
  }
}
