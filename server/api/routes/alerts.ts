import { alertDeliverySchema } from "../../../protocol/notifications/alerts";
import { callerOf, type Routes } from "../api";
import { limitRate } from "../limits";

const TESTS_PER_MINUTE = 20;
const schema = { response: { 200: alertDeliverySchema } };

export const alertRoutes: Routes = (api, { telegramAlerts }) => {
  api.get("/alerts", { schema }, (request) => telegramAlerts.deliveryOf(callerOf(request).userId));

  api.post("/alerts/test", { schema, preHandler: limitRate(api, TESTS_PER_MINUTE, "test alerts") }, (request) =>
    telegramAlerts.sendTest(callerOf(request).userId),
  );
};
