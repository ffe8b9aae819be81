import { queryOptions } from "@tanstack/react-query";
import type { Strategy } from "../../../protocol/trading/strategy";
import { api } from "../api";

export const strategiesQuery = queryOptions({
  queryKey: ["strategies"],
  queryFn: () => api<Strategy[]>("/automations/strategies", { failure: "Failed to fetch strategies" }),
});
