import type { Clock } from "../../protocol/base/clock";
import type { AwaitedPost, PostSource } from "../../server/posts/sources/source";
import { SourceHealth } from "../../server/posts/sources/source-health";
import { X_ACTIVITY } from "../../server/posts/x/x-activity";

/** Stands in for X: a connected source, whose lookup finds the posts in `gone`. Posts are given to the feed directly. */
export function scriptedSource(clock: Clock, gone = new Set<string>()) {
  const source = {
    gone,
    asked: [] as string[],
    failure: undefined as string | undefined,
    health: new SourceHealth(X_ACTIVITY, clock),
    deletionCheck: {
      covers: (id: string) => /^\d+$/.test(id),
      async goneAmong(posts: AwaitedPost[]) {
        if (source.failure) throw new Error(source.failure);
        source.asked.push(...posts.map(({ id }) => id));
        return posts.flatMap(({ id }) => (gone.has(id) ? id : []));
      },
    },
    start() {
      source.health.set("connected");
      return () => {};
    },
  };
  return source satisfies PostSource;
}
