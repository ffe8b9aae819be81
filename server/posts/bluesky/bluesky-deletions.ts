import type { Clock } from "../../../protocol/base/clock";
import { inChunks } from "../../base/queues";
import { MINUTE_MS } from "../../base/durations";
import type { DeletionCheck } from "../sources/source";
import { type BlueskyApi, POSTS_PER_CALL } from "./bluesky-api";

/** The API leaves out a deleted post, and also one that it has not indexed yet. */
const INDEXED_WITHIN_MS = 10 * MINUTE_MS;

export function blueskyDeletionCheck(api: BlueskyApi, clock: Clock): DeletionCheck {
  return {
    // A webhook may name the author by handle, which this lookup does not resolve.
    covers: (id) => id.startsWith("bsky:did:"),
    async goneAmong(posts, signal) {
      const indexed = posts.filter(({ seenAt }) => clock.now() - seenAt > INDEXED_WITHIN_MS).map(({ id }) => id);
      const gone: string[] = [];
      for (const ids of inChunks(indexed, POSTS_PER_CALL)) {
        const existing = await api.existing(ids, signal);
        gone.push(...ids.filter((id) => !existing.includes(id)));
      }
      return gone;
    },
  };
}
