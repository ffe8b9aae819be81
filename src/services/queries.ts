import { QueryClient, queryOptions } from "@tanstack/react-query";
import type { Instance } from "../../protocol/instance/instance";
import type { Settings } from "../../protocol/accounts/settings";
import type { Wallet } from "../../protocol/wallets/wallet";
import { api } from "./api";

const FIVE_MINUTES = 300_000;

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is usually on this machine, where the browser's idea of being offline means nothing.
    queries: { staleTime: FIVE_MINUTES, gcTime: FIVE_MINUTES, refetchOnWindowFocus: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

export const instanceQuery = queryOptions({
  queryKey: ["instance"],
  queryFn: () => api<Instance>("/instance", { failure: "The server cannot be reached" }),
});

export const settingsQuery = queryOptions({
  queryKey: ["settings"],
  queryFn: () => api<Settings>("/settings", { failure: "Failed to fetch settings" }),
});

export const walletsQuery = queryOptions({
  queryKey: ["wallets"],
  queryFn: () => api<Wallet[]>("/wallets", { failure: "Failed to fetch wallets" }),
});
