import { queryOptions } from "@tanstack/react-query";
import type { WatchedAccount } from "../../protocol/posts/sources";
import { api } from "./api";

export const watchedQuery = queryOptions({
  queryKey: ["watched"],
  queryFn: () => api<WatchedAccount[]>("/watched", { failure: "Failed to fetch the watched accounts" }),
});
