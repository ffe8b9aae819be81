import { repeat, together } from "../../../../protocol/base/clock";
import { obtain } from "../../../../protocol/base/obtain";
import type { Coin } from "../../../../protocol/market/coin";
import type { CoinQuery, ListQuery } from "../../../../protocol/market/coin-query";
import { queryKey } from "../../../../protocol/market/query-terms";
import type { ServerMessageOf } from "../../../../protocol/socket";
import { attempt } from "../../../base/log";
import { type Hiding, NOTHING_HIDDEN } from "../../../market/lists/hiding";
import { Batch } from "../batch";
import type { Client } from "../client";
import { hidingOf } from "../hiding";
import type { Topic } from "../topic";
import { chartTopic } from "./chart";
import { postCoinsTopic } from "./post-coins";

const KEEP_MS = 10_000;
const READ_AGAIN_MS = 5_000;
/** Three lists at this pace give the browser no more to read than one list does. */
const SIDE_BY_SIDE_MS = 150;

type Answer = Omit<ServerMessageOf<"token_refresh">, "type">;

const coinTexts = new WeakMap<Coin, string>();

/** Most of a list's coins are the very same objects from one message to the next, so each is written out only once. */
function refreshText({ data, ...rest }: Answer): string {
  const coins = data.map((coin) => obtain(coinTexts, coin, () => JSON.stringify(coin)));
  return `${JSON.stringify({ type: "token_refresh", ...rest }).slice(0, -1)},"data":[${coins.join()}]}`;
}

const coinListTopic: Topic = (services, clients) => {
  const { coins, coinLists, settings, clock, log } = services;
  const watching = new WeakMap<Client, CoinQuery>();
  /** A client is here or in `watching`, never in both. */
  const watchingLists = new WeakMap<Client, ListQuery[]>();
  const onScreen = new WeakMap<Client, string[]>();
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
  const answerTo = (query: CoinQuery, hiding: Hiding = NOTHING_HIDDEN): Answer => ({
    query,
    data: coinLists.list(query, hiding),
    hidden: coinLists.hiddenCount(query, hiding),
    missing: coinLists.missing(query),
  });
  const batch = new Batch(services, () => {
    const lists = new Map<string, string>();
    for (const client of clients.all) {
      const query = watching.get(client);
      const hiding = hidingOf(client, services);
      if (!query || !hiding) continue;
      const text = obtain(lists, hiding.key + queryKey(query), () => refreshText(answerTo(query, hiding)));
      client.sendTextIfChanged("token_refresh", text);
    }
  });
  const listsBatch = new Batch(
    services,
    () => {
      for (const client of clients.all) {
        const queries = watchingLists.get(client) ?? [];
        const hiding = hidingOf(client, services);
        if (queries.length === 0 || !hiding) continue;
        coinLists.followAmong(queries, onScreen.get(client) ?? [], hiding);
        for (const [slot, query] of queries.entries())
          client.sendTextIfChanged(
            "token_refresh",
            refreshText({ query, data: coinLists.listUnfollowed(query, hiding) }),
            slot,
          );
      }
    },
    SIDE_BY_SIDE_MS,
  );
  const refresh = (): void => {
    batch.mark();
    listsBatch.mark();
  };
  const unsubscribe = (client: Client): void => {
    watching.delete(client);
    watchingLists.delete(client);
    client.forgetSent("token_refresh");
  };
  return {
    handlers: {
      async search_tokens({ data: query }, client) {
        await settings.of(client.caller.userId);
        await coinLists.complete(query, hidingOf(client, services));
        client.send({ type: "search_tokens_response", ...answerTo(query, hidingOf(client, services)) });
      },
      async subscribe({ data: query }, client) {
        unsubscribe(client);
        watching.set(client, query);
        await settings.of(client.caller.userId);
        await coinLists.prepare(query);
        batch.mark();
      },
      async subscribe_lists({ data: { queries } }, client) {
        unsubscribe(client);
        watchingLists.set(client, queries);
        await settings.of(client.caller.userId);
        listsBatch.mark();
      },
      coins_on_screen: ({ data }, client) => void onScreen.set(client, data.mints),
      unsubscribe: (_, client) => unsubscribe(client),
      keep_coins({ data }, client) {
        kept.set(client, data.mints);
        keepWatched();
      },
    },
    // The SOL price changes with no event of its own.
    stop: together(
      batch.stop,
      listsBatch.stop,
      coins.changed.listen(refresh),
      settings.changed.listen(refresh),
      repeat(clock, 1_000, refresh),
      repeat(clock, KEEP_MS, keepWatched),
      repeat(clock, READ_AGAIN_MS, readUnread),
    ),
  };
};

export const marketTopics: Topic[] = [coinListTopic, postCoinsTopic, chartTopic];
