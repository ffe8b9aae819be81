import { z } from "zod";
import { type ErrorCode, Refusal } from "../../../protocol/base/errors";
import { orderSchema, previewRequestSchema, previewSchema, tradeRequestSchema } from "../../../protocol/trading/order";
import { positionSchema } from "../../../protocol/trading/position";
import { toOrder } from "../../execution/order-store";
import { callerOf, type Routes } from "../api";

const querystring = z.object({ limit: z.coerce.number().int().min(1).max(10_000).default(1_000) });
/** For the preview of a resting order, whose exits meet that market cap and not today's. */
const restingAt = z.object({ marketCapUsd: z.coerce.number().positive().max(1e13).optional() });

export const tradingRoutes: Routes = (api, { trades, orders, portfolio, consequences }) => {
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

  api.post(
    "/orders/preview",
    { schema: { querystring: restingAt, body: previewRequestSchema, response: { 200: previewSchema } } },
    async (request) => {
      const { userId, caps } = callerOf(request);
      const preview = await trades.preview(userId, request.body, caps);
      // An order that buys nothing has no consequences, and asking for them would turn its preview into an error.
      if (caps || preview.refusal?.code === "order.tooSmall") return preview;
      const { walletId, amountIn } = preview;
      const order = { ...request.body, walletId, amountIn: BigInt(amountIn), marketCapUsd: request.query.marketCapUsd };
      return { ...preview, consequences: await consequences.of(userId, { type: "order", order }) };
    },
  );
};
