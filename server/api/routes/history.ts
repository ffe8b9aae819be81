import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";
import {
  dailyPnlSchema,
  dailyQuerySchema,
  historyPageSchema,
  historyQuerySchema,
} from "../../../protocol/trading/history";
import { postIdSchema, tradedPostSchema } from "../../../protocol/trading/trade-context";
import { statementEntrySchema } from "../../../protocol/wallets/statement";
import { orderHistory } from "../../orders/order-history";
import { dailyPnl } from "../../positions/daily-pnl";
import { statementOf } from "../../positions/statement";
import { callerOf, type Routes } from "../api";
import { sendLongArray } from "../long-array";

export const historyRoutes: Routes = (api, services) => {
  api.get(
    "/history/orders",
    { schema: { querystring: historyQuerySchema, response: { 200: historyPageSchema } } },
    (request) => orderHistory(services, callerOf(request).userId, request.query),
  );

  api.get(
    "/history/daily",
    { schema: { querystring: dailyQuerySchema, response: { 200: dailyPnlSchema } } },
    (request) => dailyPnl(services.db, callerOf(request).userId, request.query),
  );

  api.get(
    "/history/post",
    { schema: { querystring: z.object({ id: postIdSchema }), response: { 200: tradedPostSchema } } },
    async (request) => {
      const post = await services.tradedPosts.find(callerOf(request).userId, request.query.id);
      if (!post) throw new Refusal("post.unknown", "The server has no copy of that post.");
      return post;
    },
  );

  api.get(
    "/wallets/:id/statement",
    { schema: { params: z.object({ id: z.string() }), response: { 200: z.array(statementEntrySchema) } } },
    async (request, reply) => {
      const { id } = services.wallets.require(callerOf(request).userId, request.params.id);
      return sendLongArray(reply, await statementOf(services.db, id));
    },
  );
};
