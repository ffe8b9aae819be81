import { repeat, together } from "../../../../protocol/base/clock";
import { toTradeResponse } from "../../../../protocol/trading/order";
import { isSwap, toOrder } from "../../../execution/order-store";
import { toRefusal } from "../../errors";
import { Batch } from "../batch";
import type { Topic } from "../topic";

const RECENT_ORDERS = 200;

export const tradingTopic: Topic = (services, clients) => {
  const { portfolio, orders, outbox, trades, orderService, wallets, clock, log } = services;

  function pushPortfolio(userId: string): void {
    if (clients.of(userId).size === 0) return;
    const positions = portfolio.positionsOf(userId);
    const funds = portfolio.fundsOf(userId);
    for (const client of clients.of(userId)) {
      client.sendIfChanged({ type: "positions", data: positions });
      client.sendIfChanged({ type: "wallet_funds", data: funds });
    }
  }
  const batch = new Batch(services, pushPortfolio);

  return {
    async greet(client) {
      const { userId } = client.caller;
      pushPortfolio(userId);
      client.send({ type: "recent_orders", data: (await orders.swapsOf(userId, RECENT_ORDERS)).map(toOrder) });
    },
    handlers: {
      async trade({ data }, client) {
        const { userId, caps } = client.caller;
        client.send({ type: "trade_response", data: toTradeResponse(await trades.place(userId, data, caps)) });
      },
      async arm({ data: { mint, walletId } }, client) {
        try {
          await orderService.arm(wallets.require(client.caller.userId, walletId), mint);
          client.send({ type: "armed", data: { mint } });
        } catch (error) {
          client.send({ type: "armed", data: { mint, error: toRefusal(error, log).message } });
        }
      },
    },
    stop: together(
      batch.stop,
      outbox.updated.listen((order) => {
        if (!isSwap(order)) return;
        // The position goes first, so that a client which hears of a fill can already sell it.
        if (order.status === "filled") pushPortfolio(order.user_id);
        clients.tell(order.user_id, { type: "order_update", data: toOrder(order) });
      }),
      portfolio.changed.listen((userId) => batch.mark(userId)),
      wallets.changed.listen((userId) => batch.mark(userId)),
      // A price's age and the SOL price change with no event of their own.
      repeat(clock, 1_000, () => clients.userIds().forEach((userId) => batch.mark(userId))),
    ),
  };
};
