import { queryOptions } from "@tanstack/react-query";
import type { RecordedChart, ReplayTrade, ResearchStatus } from "../../../protocol/research/replay";
import { api } from "../../services/api";

const fetchStatus = (): Promise<ResearchStatus> => api("/research");

export const statusQuery = queryOptions({
  queryKey: ["research", "status"],
  queryFn: fetchStatus,
  staleTime: 0,
  refetchInterval: 30_000,
});

/** Never kept, so that a run does not begin with the last one's progress. */
export const progressQuery = queryOptions({
  queryKey: ["research", "progress"],
  queryFn: fetchStatus,
  gcTime: 0,
  refetchInterval: 400,
});

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the library's option types are inferred
export const chartQuery = ({ recording, mint, closedAt }: ReplayTrade) =>
  queryOptions({
    queryKey: ["research", "chart", recording, mint, closedAt],
    queryFn: () => api<RecordedChart>(`/research/chart?${new URLSearchParams({ recording, mint })}`),
  });
