import { queryOptions } from "@tanstack/react-query";
import { messageOf } from "../../../protocol/base/errors";
import type { FollowersReport } from "../../../protocol/posts/followers";
import type { AccountName, SourcesReport, WatchedAccount } from "../../../protocol/posts/sources";
import { api } from "../../services/api";
import { queryClient, untilRecovered } from "../../services/queries";
import { watchedQuery } from "../../services/watched";
import { counted } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import { keyOf } from "./account-key";
import { removed$, watchedList, written } from "./lists";

const PROGRESS_POLL_MS = 1_000;
/** This many of the longest possible handles still fit in one request. */
const ACCOUNTS_PER_CALL = 800;

export const sourcesQuery = queryOptions({
  queryKey: ["sources"],
  queryFn: () => api<SourcesReport>("/sources", { failure: "Failed to fetch the sources" }),
});

export const followersQuery = queryOptions({
  queryKey: ["followers"],
  queryFn: () => api<FollowersReport>("/followers", { failure: "Failed to fetch the smart accounts" }),
  refetchInterval: ({ state }) =>
    state.data?.crawl?.state === "running" ? PROGRESS_POLL_MS : untilRecovered({ state }),
  // Always fetched again, so that an old price is shown only until the new one arrives.
  staleTime: 0,
});

const post = <Reply>(path: string, body?: object): Promise<Reply> => api<Reply>(path, { method: "POST", body });

const complain = (title: string) => (error: unknown) => toast.error(title, { description: messageOf(error) });

async function changeWatched(path: string, accounts: AccountName[]): Promise<void> {
  try {
    for (let at = 0; at < accounts.length; at += ACCOUNTS_PER_CALL) {
      const names = accounts.slice(at, at + ACCOUNTS_PER_CALL).map(({ network, handle }) => ({ network, handle }));
      await post(path, { accounts: names });
    }
  } finally {
    void queryClient.invalidateQueries(watchedQuery);
  }
}

export const addWatched = (accounts: AccountName[]): Promise<void> => changeWatched("/watched", accounts);

export async function changeSmart(change: "add" | "remove", accounts: { handle: string }[]): Promise<void> {
  const handles = accounts.map(({ handle }) => handle);
  await post(change === "add" ? "/followers/accounts" : "/followers/accounts/remove", { handles });
  await queryClient.invalidateQueries(followersQuery);
}

export const describeAccounts = (accounts: { handle: string }[]): string =>
  accounts[0] && accounts.length === 1 ? written(accounts[0]) : counted(accounts.length, "account");

/** Nothing trades from this list, so the cursor moves on to a neighbour, ready for the next removal. */
function stepOff(leaving: Set<string>): void {
  const ids = watchedList.ids$.peek();
  const place = ids.indexOf(watchedList.cursor$.peek() ?? "");
  const stays = (id: string): boolean => !leaving.has(id);
  const next = place < 0 ? undefined : (ids.slice(place).find(stays) ?? ids.findLast(stays));
  if (next !== undefined) watchedList.select(next);
}

export function removeWatched(chosen: WatchedAccount[]): void {
  const accounts = chosen.filter(({ automatic }) => !automatic);
  if (accounts.length === 0)
    return toast.info("The launcher stays", { description: "The BELIEVE_HANDLE setting names it." });
  stepOff(new Set(accounts.map(keyOf)));
  changeWatched("/watched/remove", accounts).then(() => {
    removed$.set([...removed$.peek(), accounts]);
    toast.success(`No longer watching ${describeAccounts(accounts)}`, { id: "watched" });
  }, complain("Error removing accounts"));
}

export function undoRemoval(): void {
  const accounts = removed$.peek().at(-1) ?? [];
  removed$.set(removed$.peek().slice(0, -1));
  addWatched(accounts).then(
    () => toast.success(`Watching ${describeAccounts(accounts)} again`, { id: "watched" }),
    (error: unknown) => {
      removed$.set([...removed$.peek(), accounts]);
      complain("Error adding accounts")(error);
    },
  );
}

export function lookUpAgain(accounts: WatchedAccount[]): void {
  addWatched(accounts).then(
    () => toast.info(`Looking again for ${describeAccounts(accounts)}`, { id: "watched" }),
    complain("Error looking up accounts"),
  );
}

export type CrawlOrder = "crawl" | "crawl/pause" | "crawl/resume" | "crawl/cancel" | "expire";

export async function orderCrawl(order: CrawlOrder, body?: object): Promise<void> {
  try {
    await post(`/followers/${order}`, body);
  } finally {
    await queryClient.invalidateQueries(followersQuery);
  }
}

export function togglePause(): void {
  const paused = queryClient.getQueryData(followersQuery.queryKey)?.crawl?.state === "paused";
  orderCrawl(paused ? "crawl/resume" : "crawl/pause").catch(complain("The crawl was not changed"));
}
