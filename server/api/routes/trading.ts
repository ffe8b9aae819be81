import { z } from "zod";
import { type ErrorCode, Refusal } from "../../../protocol/base/errors";
import { orderSchema, tradeRequestSchema } from "../../../protocol/trading/order";
import { positionSchema } from "../../../protocol/trading/position";
import { toOrder } from "../../execution/order-store";
import { callerOf, type Routes } from "../api";

const querystring = z.object({ limit: z.coerce.number().int().min(1).max(10_000).default(1_000) });

export const tradingRoutes: Routes = (api, { trades, orders, portfolio }) => {
  for (const path of ["/positions", "/positions/refresh"]) {
    api.get(path, { schema: { response: { 200: z.array(positionSchema) } } }, (request) => {
      const { userId } = callerOf(request);
      const minimal = request.headers.prefer === "return=minimal";
      return minimal ? portfolio.loadedPositionsOf(userId) : portfolio.allPositionsOf(userId);
    });
  }

  api.get("/orders", { schema: { querystring, response: { 200: z.array(orderSchema) } } }, async (request) =>
    (await orders.swapsOf(callerOf(request).userId, request.query.limit)).map(toOrder),
  );

  api.post("/orders", { schema: { body: tradeRequestSchema, response: { 200: orderSchema } } }, async (request) => {
    const { userId, caps } = callerOf(request);
    const order = await trades.place(userId, request.body, caps);
    if (order.status === "refused") throw new Refusal(order.code as ErrorCode, order.error ?? "Trade failed");
    return order;
  });
};
