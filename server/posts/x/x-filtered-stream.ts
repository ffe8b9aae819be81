import { LRUCache } from "lru-cache";
import { type Cancel, repeat, together } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import { MINUTE_MS } from "../../base/durations";
import { inChunks } from "../../base/queues";
import type { DeletionCheck, PostSink, PostSource } from "../sources/source";
import { SourceHealth } from "../sources/source-health";
import type { XAccount } from "./x-account";
import { catchUp } from "./x-catch-up";
import { IDS_PER_LOOKUP, X_FIELDS } from "./x-lookup";
import { toPosts, writtenAt } from "./x-post";
import type { XRules } from "./x-rules";
import { xPayloadSchema } from "./x-schema";
import { XStream } from "./x-stream";

export const X_STREAM = { name: "x-stream", title: "X filtered stream" };

const POSTS_RECHECKED = 200;
const RECHECK_MS = MINUTE_MS;

/** X's filtered stream. It runs seconds behind, but its posts are complete, and it honours the operator's own rules. */
export class XFilteredStream implements PostSource {
  readonly health: SourceHealth;
  readonly deletionCheck: DeletionCheck;
  private readonly latest = new LRUCache<string, true>({ max: POSTS_RECHECKED });

  constructor(
    private readonly x: XAccount,
    private readonly rules: XRules,
  ) {
    this.health = new SourceHealth(X_STREAM, x.clock);
    this.deletionCheck = x.postLookup.deletionCheck;
  }

  start(feed: PostSink): Cancel {
    const { x, rules, health, latest } = this;
    const sink: Pick<PostSink, "add"> = {
      add(posts, delivery) {
        for (const { id_str } of posts) latest.set(id_str, true);
        feed.add(posts, delivery);
      },
    };
    const stream = new XStream(
      {
        route: "GET /2/tweets/search/stream",
        clearRoute: "DELETE /2/connections/filtered_stream",
        query: X_FIELDS,
        changes: [rules.job.ran],
        isIdle: () => rules.areNone,
        opened: (heardAt, signal) => void catchUp(x, sink, { terms: rules.searchTerms(), heardAt, signal }),
        take(json) {
          const payload = xPayloadSchema.parse(json);
          for (const post of payload.data) health.notePost(writtenAt(post));
          sink.add(toPosts(payload, x.launcher));
          x.spending.chargePosts(payload);
        },
      },
      health,
      x,
    );
    const stopped = new AbortController();
    const stopRechecks = repeat(x.clock, RECHECK_MS, () => this.recheck(feed, stopped.signal));
    return together(stream.start(), stopRechecks, () => stopped.abort());
  }

  /**
   * This stream does not report deletions, so recent posts are looked up again. That is free on the day they were paid
   * for.
   */
  private async recheck(feed: PostSink, signal: AbortSignal): Promise<void> {
    const { spending, postLookup, log } = this.x;
    const ids = [...this.latest.rkeys()].filter((id) => feed.get(id) && spending.hasPaidFor(id));
    try {
      for (const batch of inChunks(ids, IDS_PER_LOOKUP)) feed.remove(await postLookup.goneAmong(batch, signal));
    } catch (error) {
      if (!signal.aborted) log.warn({ cause: messageOf(error) }, "could not check for deleted posts");
    }
  }
}
