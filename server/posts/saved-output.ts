import { describeIssues } from "../../protocol/base/errors";
import type { Post } from "../../protocol/posts/post";
import { webhookDeliverySchema } from "../../protocol/posts/webhook";
import { readCommit } from "./bluesky/bluesky-post";
import { eventSchema } from "./bluesky/bluesky-schema";
import { DEFAULT_BELIEVE_HANDLE, recogniseBelieve } from "./feed/believe";
import { toWebhookPost, webhookPostId } from "./webhook/webhook-post";
import { readActivity } from "./x/x-activity-event";
import { toPosts } from "./x/x-post";
import { xActivitySchema, xPayloadSchema } from "./x/x-schema";

export interface Saved {
  posts: Post[];
  deletedIds: string[];
}

const listed = <Item>(item: Item | undefined): Item[] => (item === undefined ? [] : [item]);

function readWebhook(json: object, now: number): Saved {
  const { data, error } = webhookDeliverySchema.safeParse(json);
  if (!data) throw new Error(`It is not a whole webhook delivery: ${describeIssues(error.issues)}.`);
  const posts = data.posts.map((sent) => recogniseBelieve(toWebhookPost(sent, now), undefined, DEFAULT_BELIEVE_HANDLE));
  return { posts, deletedIds: data.deleted.map(webhookPostId) };
}

function readX(json: unknown): Saved {
  const payload = xPayloadSchema.safeParse(json).data;
  const [error] = payload?.errors ?? [];
  if (payload?.data.length === 0 && error) throw new Error(`It is an error from X: ${error.title ?? "no title"}.`);
  if (!payload || (payload.data.length === 0 && !payload.meta))
    throw new Error("It is not a post from a known source.");
  return { posts: toPosts(payload), deletedIds: [] };
}

function whole<Result>(source: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new Error(`It is an event from ${source}, but its post is damaged.`, { cause: error });
  }
}

/** Reads one record of any source's output, and tells which by its shape. Throws a sentence if it cannot. */
export function readSaved(json: unknown, now: number): Saved {
  const event = eventSchema.safeParse(json).data;
  if (event) {
    const { post, deletedId } = whole("Jetstream", () => readCommit(event));
    return { posts: listed(post), deletedIds: listed(deletedId) };
  }
  if (xActivitySchema.safeParse(json).success) {
    const { created, deletedId } = whole("X", () => readActivity(json));
    return { posts: created ? toPosts(created) : [], deletedIds: listed(deletedId) };
  }
  const isDelivery = typeof json === "object" && json !== null && ("posts" in json || "deleted" in json);
  return isDelivery ? readWebhook(json, now) : readX(json);
}
