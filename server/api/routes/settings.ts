import { settingsSchema } from "../../../protocol/settings";
import { callerOf, type Routes } from "../api";

export const settingsRoutes: Routes = (api, { settings }) => {
  api.get("/settings", { schema: { response: { 200: settingsSchema } } }, (request) =>
    settings.of(callerOf(request).userId),
  );
};
