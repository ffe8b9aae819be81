import { z } from "zod";
import { apiKeyListSchema, apiKeyRequestSchema, newApiKeySchema } from "../../../protocol/accounts/api-key";
import { doneSchema } from "../../../protocol/base/done";
import { requireFreshSignIn } from "../../accounts/caller";
import { callerOf, type Routes } from "../api";

const params = z.object({ id: z.string() });

export const apiKeyRoutes: Routes = (api, { apiKeys, billing, changes, clock }) => {
  api.get("/api-keys", { schema: { response: { 200: apiKeyListSchema } } }, async (request) => {
    const { userId } = callerOf(request);
    return { allowed: billing.allowsApiKeys(userId), keys: await apiKeys.of(userId) };
  });

  api.post(
    "/api-keys",
    { schema: { body: apiKeyRequestSchema, response: { 200: newApiKeySchema } } },
    async (request) => {
      const caller = callerOf(request);
      // A fresh sign-in is required because the key outlives the session that made it.
      requireFreshSignIn(caller, clock);
      const created = await apiKeys.create(caller.userId, request.body);
      changes.emit({ userId: caller.userId, resource: "api-keys" });
      return created;
    },
  );

  api.delete("/api-keys/:id", { schema: { params, response: { 200: doneSchema } } }, async (request) => {
    const { userId } = callerOf(request);
    await apiKeys.revoke(userId, request.params.id);
    changes.emit({ userId, resource: "api-keys" });
    return { success: true };
  });
};
