import { repeat, together } from "../../../../protocol/base/clock";
import { Refusal } from "../../../../protocol/base/errors";
import type { ChartRequest } from "../../../../protocol/market/chart";
import type { ChartProgress } from "../../../market/charts/charts";
import { Batch } from "../batch";
import type { Client } from "../client";
import type { Topic } from "../topic";

const BATCH_MS = 200;

/** One coin's candles, trades and holders for each client. */
export const chartTopic: Topic = (services, clients) => {
  const { coins, market, charts, clock } = services;
  const watching = new WeakMap<Client, { request: ChartRequest; sent?: ChartProgress }>();
  const push = (client: Client): void => {
    const watch = watching.get(client);
    const coin = watch && coins.get(watch.request.mint);
    if (!coin) return;
    const { update, sent } = charts.update(coin, watch.request, watch.sent);
    watch.sent = sent;
    client.sendIfChanged({ type: "chart", data: update });
  };
  const batch = new Batch(services, () => clients.all.forEach(push), BATCH_MS);
  return {
    handlers: {
      async watch_chart({ data: request }, client) {
        watching.set(client, { request });
        client.forgetSent("chart");
        try {
          await market.find(request.mint);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          return client.send({ type: "chart_failed", data: { mint: request.mint, error: error.message } });
        }
        push(client);
      },
      unwatch_chart: (_, client) => void watching.delete(client),
    },
    stop: together(
      batch.stop,
      coins.changed.listen(() => batch.mark()),
      repeat(clock, 1_000, () => batch.mark()),
    ),
  };
};
