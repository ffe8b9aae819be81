import { QueryObserver, queryOptions } from "@tanstack/react-query";
import { type Cancel, together } from "../../protocol/base/clock";
import type { FollowedWallet, FollowRequest } from "../../protocol/market/followed";
import { followedWallets$, receiveFollowedTrades } from "../state/followed";
import { api } from "./api";
import { queryClient } from "./queries";
import { onMessage } from "./socket-messages";

const PATH = "/followed-wallets";

export const followedQuery = queryOptions({
  queryKey: ["followed-wallets"],
  queryFn: () => api<FollowedWallet[]>(PATH),
});

const keep = (list: FollowedWallet[]): void => void queryClient.setQueryData(followedQuery.queryKey, list);

/** Adds the wallets, or changes the given fields of those that are there. */
export const followWallets = (wallets: FollowRequest["wallets"]): Promise<void> =>
  api<FollowedWallet[]>(PATH, { method: "POST", body: { wallets } }).then(keep);

export const unfollowWallet = (address: string): Promise<void> =>
  api<FollowedWallet[]>(`${PATH}/${address}`, { method: "DELETE" }).then(keep);

export function syncFollowedWallets(): Cancel {
  followedWallets$.set(queryClient.getQueryData(followedQuery.queryKey) ?? null);
  return together(
    new QueryObserver(queryClient, followedQuery).subscribe(({ data }) => followedWallets$.set(data ?? null)),
    onMessage("followed_trades", ({ data, whole }) => receiveFollowedTrades(data, whole)),
    () => {
      followedWallets$.set(null);
      receiveFollowedTrades([], true);
    },
  );
}
