import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import type { JournalSummary, Trip, TripChart } from "../../../protocol/trading/journal";
import { api } from "../../services/api";
import type { Scope } from "./view";

export type Asked = Scope & { paper: boolean };

const PAGE_TRIPS = 200;
const failure = "Failed to fetch the journal";

function queryOf(fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export const fetchTrips = (asked: Asked & { after?: string; limit?: number }): Promise<Trip[]> =>
  api<Trip[]>(`/journal?${queryOf(asked)}`, { failure });

/* eslint-disable @typescript-eslint/explicit-function-return-type -- the library's option types are inferred */
export const tripsQuery = (asked: Asked) =>
  infiniteQueryOptions({
    queryKey: ["journal", "trips", asked],
    queryFn: ({ pageParam: after }) => fetchTrips({ ...asked, after, limit: PAGE_TRIPS }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page[PAGE_TRIPS - 1]?.id,
  });

export const summaryQuery = (asked: Asked) =>
  queryOptions({
    queryKey: ["journal", "summary", asked],
    queryFn: () => api<JournalSummary>(`/journal/summary?${queryOf(asked)}`, { failure }),
  });

export const tripChartQuery = (id: string) =>
  queryOptions({
    queryKey: ["trip chart", id],
    queryFn: () => api<TripChart>(`/journal/${id}/chart`, { failure: "Failed to fetch the trip's chart" }),
  });
