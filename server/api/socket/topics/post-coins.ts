import { repeat, together } from "../../../../protocol/base/clock";
import type { PostCoinsSummary } from "../../../../protocol/market/coin";
import { attempt } from "../../../base/log";
import { Batch } from "../batch";
import type { Client } from "../client";
import type { Topic } from "../topic";

const REFRESH_MS = 500;

/** The count of coins, and the leading one, for each post that a client has on screen. */
export const postCoinsTopic: Topic = (services, clients) => {
  const { coins, coinLists, clock, log } = services;
  const watching = new WeakMap<Client, string[]>();
  const batch = new Batch(services, () => {
    const summaries = new Map<string, PostCoinsSummary | null>();
    const summaryOf = (postId: string): PostCoinsSummary | null => {
      if (!summaries.has(postId)) summaries.set(postId, coinLists.summaryOf(postId));
      return summaries.get(postId) ?? null;
    };
    for (const client of clients.all) {
      const data = watching.get(client)?.flatMap((postId) => summaryOf(postId) ?? []);
      if (data) client.sendIfChanged({ type: "post_coins", data });
    }
  });
  return {
    handlers: {
      watch_posts({ data: { postIds } }, client) {
        const before = watching.get(client) ?? [];
        watching.set(client, postIds);
        client.forgetSent("post_coins");
        batch.mark();
        for (const postId of postIds.filter((id) => !before.includes(id))) {
          void attempt(log, "look up a post's coins", coinLists.prepare({ postId }, "listed"));
        }
      },
    },
    stop: together(
      batch.stop,
      coins.added.listen(() => batch.mark()),
      repeat(clock, REFRESH_MS, () => batch.mark()),
    ),
  };
};
