import { dailyPnlSchema, dailyQuerySchema, historyPageSchema, historyQuerySchema } from "../../../protocol/history";
import { dailyPnl } from "../../history/daily-pnl";
import { orderHistory } from "../../history/order-history";
import { callerOf, type Routes } from "../api";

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
};
