import { queryOptions } from "@tanstack/react-query";
import type { ApiKeyList, ApiKeyRequest, NewApiKey } from "../../../protocol/accounts/api-key";
import { api } from "../api";
import { queryClient } from "../queries";

export const apiKeysQuery = queryOptions({
  queryKey: ["api-keys"],
  queryFn: () => api<ApiKeyList>("/api-keys", { failure: "Failed to fetch API keys" }),
  // The socket does not announce changes to the plan or to the times of last use.
  staleTime: 0,
});

function reload(): void {
  void queryClient.invalidateQueries({ queryKey: apiKeysQuery.queryKey });
}

export const createApiKey = (body: ApiKeyRequest): Promise<NewApiKey> =>
  api<NewApiKey>("/api-keys", { method: "POST", body, failure: "Failed to create the API key" }).finally(reload);

export const revokeApiKey = (id: string): Promise<unknown> =>
  api(`/api-keys/${id}`, { method: "DELETE", failure: "Failed to revoke the API key" }).finally(reload);
