import { repeat, together } from "../../../../protocol/base/clock";
import { obtain } from "../../../../protocol/base/obtain";
import type { PostCoinsSummary } from "../../../../protocol/market/coin";
import { attempt } from "../../../base/log";
import type { SummaryOptions } from "../../../market/lists/coin-lists";
import { Batch } from "../batch";
import type { Client } from "../client";
import { hidingOf } from "../hiding";
import type { Topic } from "../topic";

const REFRESH_MS = 500;

/** The count of coins, and the leading one, for each post that a client has on screen. */
export const postCoinsTopic: Topic = (services, clients) => {
  const { coins, coinLists, settings, clock, log } = services;
  const watching = new WeakMap<Client, SummaryOptions & { postIds: string[] }>();
  const batch = new Batch(services, () => {
    /** Clients that ask alike share the work. */
    const byOptions = new Map<string, Map<string, PostCoinsSummary[]>>();
    for (const client of clients.all) {
      const { postIds, ...options } = watching.get(client) ?? {};
      const hiding = hidingOf(client, services);
      if (!postIds || !hiding) continue;
      const summaries = obtain(
        byOptions,
        hiding.key + JSON.stringify(options),
        () => new Map<string, PostCoinsSummary[]>(),
      );
      const summaryOf = (postId: string): PostCoinsSummary[] =>
        obtain(summaries, postId, () => [coinLists.summaryOf(postId, options, hiding) ?? []].flat());
      const without = postIds.filter((postId) => summaryOf(postId).length === 0);
      client.sendIfChanged({ type: "post_coins", data: postIds.flatMap(summaryOf), without });
    }
  });
  return {
    handlers: {
      async watch_posts({ data }, client) {
        const before = watching.get(client)?.postIds ?? [];
        watching.set(client, data);
        client.forgetSent("post_coins");
        await settings.of(client.caller.userId);
        batch.mark();
        for (const postId of data.postIds.filter((id) => !before.includes(id))) {
          void attempt(log, "look up a post's coins", coinLists.prepare({ postId }, "listed"));
        }
      },
    },
    stop: together(
      batch.stop,
      coins.added.listen(() => batch.mark()),
      settings.changed.listen(() => batch.mark()),
      repeat(clock, REFRESH_MS, () => batch.mark()),
    ),
  };
};
