import { repeat, together } from "../../../../protocol/base/clock";
import { Batch } from "../batch";
import type { Topic } from "../topic";

const STATUS_MS = 1_000;
const SPENDING_MS = 10_000;
/** Changes come in bursts (missed posts, a long watch list's look-ups), so they are gathered for this long. */
const SETTLE_MS = 250;

export const postsTopic: Topic = (services, clients) => {
  const { posts, watching, postSpending, smartFollowers, clock } = services;
  const recent = new Batch(
    services,
    () => clients.tellEveryone({ type: "recent_posts", data: posts.recent() }),
    SETTLE_MS,
  );
  const watched = new Batch(
    services,
    () => clients.tellEveryone({ type: "changed", data: { resource: "watched" } }),
    SETTLE_MS,
  );

  /** Calls `tell` whenever `read` gives something new. */
  function onChange<Value>(read: () => Value, tell: (value: Value) => void): () => void {
    let told = JSON.stringify(read());
    return () => {
      const value = read();
      if (told !== (told = JSON.stringify(value))) tell(value);
    };
  }
  const tellStatus = onChange(
    () => posts.sources(),
    (data) => clients.tellEveryone({ type: "source_status", data }),
  );
  const tellSpending = onChange(
    () => postSpending?.report(),
    () => clients.tellEveryone({ type: "changed", data: { resource: "sources" } }),
  );
  // Each post carries its author's smart followers.
  const tellFollowers = onChange(
    () => smartFollowers.edition(),
    () => recent.mark(),
  );

  return {
    greet(client) {
      const ids = posts.recentDeletions();
      if (ids.length > 0) client.send({ type: "posts_deleted", data: { ids } });
      client.send({ type: "recent_posts", data: posts.recent() });
      client.send({ type: "source_status", data: posts.sources() });
    },
    stop: together(
      posts.arrived.listen((data) => clients.tellEveryone({ type: "new_post", data })),
      posts.updated.listen((data) => clients.tellEveryone({ type: "post_update", data })),
      posts.deleted.listen((ids) => clients.tellEveryone({ type: "posts_deleted", data: { ids } })),
      posts.caughtUp.listen(() => recent.mark()),
      posts.sourceChanged.listen(tellStatus),
      watching.changed.listen(() => watched.mark()),
      repeat(clock, STATUS_MS, tellStatus),
      repeat(clock, STATUS_MS, tellFollowers),
      repeat(clock, SPENDING_MS, tellSpending),
      recent.stop,
      watched.stop,
    ),
  };
};
