import { repeat, together } from "../../../../protocol/base/clock";
import { type CoinQuery, queryKey } from "../../../../protocol/market/coin-query";
import type { ServerMessage, ServerMessageOf } from "../../../../protocol/socket";
import { attempt } from "../../../base/log";
import { Batch } from "../batch";
import type { Client } from "../client";
import type { Topic } from "../topic";
import { chartTopic } from "./chart";
import { postCoinsTopic } from "./post-coins";

const KEEP_MS = 10_000;
const READ_AGAIN_MS = 5_000;

const coinListTopic: Topic = (services, clients) => {
  const { coins, coinLists, clock, log } = services;
  const watching = new WeakMap<Client, CoinQuery>();
  const kept = new WeakMap<Client, string[]>();
  const keepWatched = (): void => {
    const mints = [...clients.all].flatMap((client) => kept.get(client) ?? []);
    for (const coin of mints.flatMap((mint) => coins.get(mint) ?? [])) coins.keep(coin);
  };
  /** A watched coin that the node could not tell of is asked for until it does. */
  async function readUnread(): Promise<void> {
    const queries = [...clients.all].flatMap((client) => watching.get(client) ?? []);
    const unread = queries.flatMap((query) => coinLists.missing(query) ?? []).filter(({ reason }) => reason === null);
    const mints = [...new Set(unread.map(({ mint }) => mint))];
    if (mints.length > 0) await attempt(log, "read watched coins", coinLists.prepare({ mints }));
  }
  const answerTo = (query: CoinQuery): Omit<ServerMessageOf<"token_refresh">, "type"> => ({
    query,
    data: coinLists.list(query),
    missing: coinLists.missing(query),
  });
  const batch = new Batch(services, () => {
    const lists = new Map<string, ServerMessage>();
    for (const client of clients.all) {
      const query = watching.get(client);
      if (!query) continue;
      const key = queryKey(query);
      const message = lists.get(key) ?? { type: "token_refresh", ...answerTo(query) };
      lists.set(key, message);
      client.sendIfChanged(message);
    }
  });
  return {
    handlers: {
      async search_tokens({ data: query }, client) {
        await coinLists.complete(query);
        client.send({ type: "search_tokens_response", ...answerTo(query) });
      },
      async subscribe({ data: query }, client) {
        watching.set(client, query);
        client.forgetSent("token_refresh");
        await coinLists.prepare(query);
        batch.mark();
      },
      unsubscribe: (_, client) => void watching.delete(client),
      keep_coins({ data }, client) {
        kept.set(client, data.mints);
        keepWatched();
      },
    },
    // The SOL price changes with no event of its own.
    stop: together(
      batch.stop,
      coins.changed.listen(() => batch.mark()),
      repeat(clock, 1_000, () => batch.mark()),
      repeat(clock, KEEP_MS, keepWatched),
      repeat(clock, READ_AGAIN_MS, readUnread),
    ),
  };
};

export const marketTopics: Topic[] = [coinListTopic, postCoinsTopic, chartTopic];
