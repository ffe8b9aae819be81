import { createInterface } from "node:readline";
import { type Dispatcher, request } from "undici";
import { z } from "zod";
import type { Cancel, Clock } from "../../protocol/clock";
import { messageOf } from "../../protocol/errors";
import type { LinkState } from "../../protocol/instance";
import type { Log } from "../log";
import type { PostSource } from "./source";
import { toPosts } from "./x-post";
import { xPayloadSchema } from "./x-schema";

type Deliver = Parameters<PostSource["start"]>[0];

const FIELDS = {
  "tweet.fields":
    "created_at,author_id,entities,attachments,referenced_tweets,in_reply_to_user_id,public_metrics,display_text_range,note_tweet",
  expansions:
    "author_id,in_reply_to_user_id,attachments.media_keys,referenced_tweets.id,referenced_tweets.id.author_id,referenced_tweets.id.attachments.media_keys",
  "user.fields": "description,profile_image_url,public_metrics,verified,verified_type",
  "media.fields": "type,url,preview_image_url,variants,width,height,alt_text",
};
/** X sends a blank line every 20 s. */
const SILENCE_MS = 30_000;
const LONGEST_QUERY = 512;
/** Each post costs money, so no more are fetched than the feed shows. */
const CATCH_UP_POSTS = 25;
const rulesSchema = z.object({ data: z.array(z.object({ value: z.string() })).default([]) });

class HttpError extends Error {
  constructor(readonly status: number) {
    super(`X answered ${status}`);
  }
}

/** The waits that X asks of clients. `failures` counts from 1. */
export function retryDelayMs(status: number | null, failures: number): number {
  if (status === 429) return Math.min(60_000 * 2 ** (failures - 1), 960_000);
  if (status !== null) return Math.min(5_000 * 2 ** (failures - 1), 320_000);
  return Math.min(250 * (failures - 1), 16_000);
}

/** Reads X's filtered stream, with whatever rules the account has set. */
export class XFilteredStream implements PostSource {
  state: LinkState = "connecting";
  private readonly stopped = new AbortController();
  private failures = 0;
  private newestId: string | undefined;
  private cancelRetry: Cancel | undefined;

  constructor(
    private readonly api: { url: string; bearerToken: string; believeHandle?: string },
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  start(deliver: Deliver): Cancel {
    void this.keepReading(deliver);
    return () => {
      this.stopped.abort();
      this.cancelRetry?.();
    };
  }

  private async keepReading(deliver: Deliver): Promise<void> {
    const failure = await this.read(deliver).then(
      () => new Error("X ended the stream"),
      (error: unknown) => error,
    );
    if (this.stopped.signal.aborted) return;
    this.state = "connecting";
    const delayMs = retryDelayMs(failure instanceof HttpError ? failure.status : null, ++this.failures);
    this.log.warn({ cause: messageOf(failure), delayMs }, "the X stream is down");
    this.cancelRetry = this.clock.after(delayMs, () => void this.keepReading(deliver));
  }

  private async read(deliver: Deliver): Promise<void> {
    const body = await this.get("/2/tweets/search/stream", FIELDS);
    this.state = "connected";
    this.catchUp(deliver).catch((error: unknown) => {
      if (!this.stopped.signal.aborted) this.log.warn({ cause: messageOf(error) }, "could not fetch missed posts");
    });
    const silence = (): Cancel => this.clock.after(SILENCE_MS, () => body.destroy(new Error("X fell silent")));
    let cancelSilence = silence();
    const lines = createInterface({ input: body, crlfDelay: Infinity });
    try {
      for await (const line of lines) {
        cancelSilence();
        cancelSilence = silence();
        this.take(line, deliver);
      }
    } finally {
      cancelSilence();
      // Left open, it would throw the body's last error again with nobody listening, and end the process.
      lines.close();
      body.on("error", () => undefined).destroy();
    }
  }

  private take(line: string, deliver: Deliver): void {
    let payload;
    try {
      payload = xPayloadSchema.parse(line.trim() === "" ? {} : JSON.parse(line));
    } catch {
      return this.log.warn({ length: line.length }, "skipped a line from X that is not a whole post");
    }
    const [error] = payload.errors;
    if (error && payload.data.length === 0) throw new Error(`X ended the stream: ${error.title ?? "no reason given"}`);
    this.failures = 0;
    this.newestId = payload.data.at(-1)?.id ?? this.newestId;
    deliver(toPosts(payload, this.api.believeHandle), false);
  }

  private async catchUp(deliver: Deliver): Promise<void> {
    const since: Record<string, string> = this.newestId ? { since_id: this.newestId } : {};
    const { data: rules } = rulesSchema.parse(await (await this.get("/2/tweets/search/stream/rules", {})).json());
    const query = rules.map(({ value }) => `(${value})`).join(" OR ");
    if (query === "" || query.length > LONGEST_QUERY) return;
    const body = await this.get("/2/tweets/search/recent", {
      ...FIELDS,
      ...since,
      query,
      max_results: String(CATCH_UP_POSTS),
    });
    deliver(toPosts(xPayloadSchema.parse(await body.json()), this.api.believeHandle), true);
  }

  private async get(path: string, query: Record<string, string>): Promise<Dispatcher.ResponseData["body"]> {
    const headers = { authorization: `Bearer ${this.api.bearerToken}` };
    const options = { query, headers, signal: this.stopped.signal, headersTimeout: SILENCE_MS, reset: true };
    const { statusCode, body } = await request(new URL(path, this.api.url), options);
    if (statusCode === 200) return body;
    await body.dump();
    throw new HttpError(statusCode);
  }
}
