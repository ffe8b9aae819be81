import { QueryClient, type QueryKey, queryOptions } from "@tanstack/react-query";
import type { Instance } from "../../protocol/instance/instance";
import type { Settings } from "../../protocol/accounts/settings";
import type { Wallet } from "../../protocol/wallets/wallet";
import { api } from "./api";
import { isTransient } from "./http";

const FIVE_MINUTES = 300_000;
const RECOVERY_MS = 5_000;

export const untilRecovered = ({ state }: { state: { error: unknown } }): number | false =>
  isTransient(state.error) && RECOVERY_MS;

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: FIVE_MINUTES,
      gcTime: FIVE_MINUTES,
      refetchOnWindowFocus: false,
      // The server is usually on this machine, where the browser's idea of being offline means nothing.
      networkMode: "always",
      // A failure is shown after one more try. The query then keeps trying for as long as something shows it.
      retry: (failures, error) => failures < 1 && isTransient(error),
      refetchInterval: untilRecovered,
    },
    mutations: { networkMode: "always" },
  },
});

/** Fetches the queries under this key again, or all of them. A fetch under way may predate the change, so it is dropped. */
export async function fetchAgain(queryKey?: QueryKey): Promise<void> {
  await queryClient.cancelQueries({ queryKey, type: "active" });
  await queryClient.invalidateQueries({ queryKey });
}

export const instanceQuery = queryOptions({
  queryKey: ["instance"],
  queryFn: () => api<Instance>("/instance"),
});

export const inPractice = (): boolean => queryClient.getQueryData(instanceQuery.queryKey)?.mode === "practice";

/** What a wallet that is not paper is called. */
export const chainWalletName = (): string => (inPractice() ? "Practice" : "Real");

/** What a wallet that is not on paper spends. Until the mode is known it counts as real. */
export const moneyName = (): string => (inPractice() ? "play money" : "real money");

export const settingsQuery = queryOptions({
  queryKey: ["settings"],
  queryFn: () => api<Settings>("/settings", { failure: "Failed to fetch settings" }),
});

export const walletsQuery = queryOptions({
  queryKey: ["wallets"],
  queryFn: () => api<Wallet[]>("/wallets", { failure: "Failed to fetch wallets" }),
});
