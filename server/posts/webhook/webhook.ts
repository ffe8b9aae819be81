import { createHmac, timingSafeEqual } from "node:crypto";
import type { Cancel, Clock } from "../../../protocol/base/clock";
import { describeIssues, Refusal } from "../../../protocol/base/errors";
import { WEBHOOK_HEADERS, webhookDeliverySchema, type WebhookReceipt } from "../../../protocol/posts/webhook";
import { MINUTE_MS } from "../../base/durations";
import { recogniseBelieve } from "../feed/believe";
import type { PostSink, PostSource } from "../sources/source";
import { SourceHealth } from "../sources/source-health";
import { toWebhookPost, webhookPostId } from "./webhook-post";

export const WEBHOOK = { name: "webhook", title: "Webhook" };

const TOLERANCE_MS = 5 * MINUTE_MS;
/** A sender that is catching up must not sound a chime for each old post. */
const STALE_MS = 5 * MINUTE_MS;

interface Options {
  secret: string;
  /** 0 if the sender has no heartbeat, so that silence is never treated as an outage. */
  silenceMs: number;
  launcher: string | null;
  clock: Clock;
}

/** Takes posts from any feed that can sign a request. */
export class Webhook implements PostSource {
  readonly health: SourceHealth;
  /** Recently accepted signatures, kept against replays until their timestamps expire. */
  private readonly taken = new Map<string, number>();
  private readonly startedAt: number;
  private sink: PostSink | undefined;
  private cancelSilence: Cancel | undefined;

  constructor(private readonly options: Options) {
    this.health = new SourceHealth(WEBHOOK, options.clock);
    this.startedAt = options.clock.monotonic();
  }

  start(sink: PostSink): Cancel {
    this.sink = sink;
    this.health.set("idle", "It is waiting for the first delivery.");
    this.awaitNext();
    return () => {
      this.sink = undefined;
      this.cancelSilence?.();
    };
  }

  /** A delivery is taken whole or not at all. */
  receive(body: Buffer, timestamp: string, signature: string): WebhookReceipt {
    const { sink, health } = this;
    const { launcher, clock } = this.options;
    if (!sink) throw new Refusal("source.unavailable", "The server is stopping. Send this again shortly.");
    const proof = this.verify(body, timestamp, signature);
    const { posts, deleted } = parseDelivery(body);
    if (this.isRepeat(proof)) return { posts: 0, deleted: 0, repeat: true };
    health.set("connected");
    this.awaitNext();

    const now = clock.now();
    for (const sent of posts) {
      const post = toWebhookPost(sent, now);
      const missed = now - Date.parse(post.created_at) > STALE_MS;
      health.notePost(missed || sent.editedAt !== undefined ? null : (sent.createdAt ?? null));
      const repliedTo = sink.get(post.in_reply_to_status_id_str ?? "");
      sink.add([recogniseBelieve(post, repliedTo, launcher)], { missed, partial: true });
    }
    sink.remove(deleted.map(webhookPostId));
    return { posts: posts.length, deleted: deleted.length, repeat: false };
  }

  private verify(body: Buffer, timestamp: string, signature: string): string {
    const refuse = (message: string): Refusal => new Refusal("auth.invalid", message);
    if (!/^\d{1,11}$/.test(timestamp)) throw refuse(`${WEBHOOK_HEADERS.timestamp} must be the time in Unix seconds.`);
    const given = /^(?:sha256=)?([\da-f]{64})$/i.exec(signature)?.[1];
    if (given === undefined) throw refuse(`${WEBHOOK_HEADERS.signature} must be sha256= and 64 hex digits.`);
    const expected = createHmac("sha256", this.options.secret).update(`${timestamp}.`).update(body).digest();
    if (!timingSafeEqual(expected, Buffer.from(given, "hex")))
      throw refuse("The signature does not match. Sign the timestamp, a dot and the body, with WEBHOOK_SECRET.");
    const { clock } = this.options;
    const ageMs = clock.now() - Number(timestamp) * 1_000;
    if (Math.abs(ageMs) > TOLERANCE_MS)
      throw refuse("The timestamp is more than five minutes from this server's clock.");
    // Signatures accepted before a restart are not remembered.
    if (ageMs - 1_000 >= clock.monotonic() - this.startedAt)
      throw refuse("The timestamp is from before this server started. Sign it anew.");
    return expected.toString("base64");
  }

  private isRepeat(proof: string): boolean {
    const now = this.options.clock.now();
    for (const [old, until] of this.taken) {
      if (until >= now) break;
      this.taken.delete(old);
    }
    if (this.taken.has(proof)) return true;
    this.taken.set(proof, now + 2 * TOLERANCE_MS);
    return false;
  }

  private awaitNext(): void {
    const { silenceMs, clock } = this.options;
    this.cancelSilence?.();
    if (silenceMs === 0) return;
    const reason = `Nothing has come for ${silenceMs / 1_000} s, not even a heartbeat.`;
    this.cancelSilence = clock.after(silenceMs, () => this.health.set("down", reason));
  }
}

function parseDelivery(body: Buffer): ReturnType<typeof webhookDeliverySchema.parse> {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(body).trim() || "{}");
  } catch {
    throw new Refusal("request.invalid", "The body is not JSON.");
  }
  const parsed = webhookDeliverySchema.safeParse(json);
  if (!parsed.success) throw new Refusal("request.invalid", describeIssues(parsed.error.issues));
  return parsed.data;
}
