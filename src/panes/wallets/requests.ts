import { QueryObserver, queryOptions } from "@tanstack/react-query";
import { shortAddress } from "../../../protocol/solana/address";
import { messageOf } from "../../../protocol/base/errors";
import { solText } from "../../../protocol/solana/money";
import type { ArchivedWallet, Wallet } from "../../../protocol/wallets/wallet";
import { PLAY_MONEY_SOL } from "../../../protocol/wallets/limits";
import type { Withdrawal } from "../../../protocol/wallets/withdrawal";
import { api } from "../../services/api";
import { queryClient, walletsQuery } from "../../services/queries";
import { nameOf } from "../../state/account";
import { toast } from "../../ui/toasts/toast";

/** The socket tells of the outcome first; this is for when it is down. */
const POLL_MS = 2_000;

// Their keys start with "wallets", so they are fetched again whenever the wallets are.
export const archiveQuery = queryOptions({
  queryKey: ["wallets", "archive"],
  queryFn: () => api<ArchivedWallet[]>("/wallets/archive", { failure: "Failed to fetch deleted wallets" }),
});

export const withdrawalsQuery = queryOptions({
  queryKey: ["wallets", "withdrawals"],
  queryFn: () => api<Withdrawal[]>("/withdrawals", { failure: "Failed to fetch withdrawals" }),
});

export const refreshWallets = (): void => void queryClient.invalidateQueries(walletsQuery);

export const describeWithdrawal = ({ amountLamports, to }: Withdrawal): string =>
  `${solText(BigInt(amountLamports))} to ${shortAddress(to)}`;

/** Keeps a toast up until the chain has decided. */
export function followWithdrawal(withdrawal: Withdrawal): void {
  const { withdrawalId: id } = withdrawal;
  const description = describeWithdrawal(withdrawal);
  toast.loading("Sending withdrawal...", { id, description });
  const observer = new QueryObserver(queryClient, { ...withdrawalsQuery, staleTime: 0, refetchInterval: POLL_MS });
  observer.subscribe(({ data }) => {
    const latest = data?.find(({ withdrawalId }) => withdrawalId === id);
    if (!latest || latest.status === "pending") return;
    observer.destroy();
    if (latest.status === "filled") toast.success("Withdrawal confirmed", { id, description: `Sent ${description}.` });
    else toast.error("Withdrawal failed", { id, description: latest.error });
  });
}

export function addPlayMoney(wallet: Wallet): void {
  api(`/wallets/${wallet.id}/play-money`, { method: "POST" }).then(
    () => toast.success("Play money added", { description: `${nameOf(wallet)} got ${PLAY_MONEY_SOL} simulated SOL.` }),
    (error: unknown) => toast.error("Error adding play money", { description: messageOf(error) }),
  );
}
