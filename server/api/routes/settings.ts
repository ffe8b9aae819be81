import { settingsSchema } from "../../../protocol/settings";
import { settingsChangeSchema } from "../../../protocol/settings-change";
import { refuseApiKey } from "../../accounts/caller";
import { callerOf, type Routes } from "../api";

const response = { 200: settingsSchema };

export const settingsRoutes: Routes = (api, { settings }) => {
  api.get("/settings", { schema: { response } }, (request) => settings.of(callerOf(request).userId));

  api.patch("/settings", { schema: { body: settingsChangeSchema, response } }, (request) => {
    const caller = callerOf(request);
    // A key could otherwise lift the user's limits, or change what their next key press spends.
    refuseApiKey(caller);
    return settings.change(caller.userId, request.body);
  });
};
