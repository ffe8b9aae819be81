import type { Wallet } from "../../../protocol/wallets/wallet";
import { chosenWalletId$ } from "../../state/account";
import { toast } from "../../ui/toasts/toast";
import { api } from "../api";
import { queryClient, walletsQuery } from "../queries";

/** Switches reach the server one at a time, so the last key pressed is the one that stands. */
let lastSwitch = Promise.resolve();

async function activate({ id }: Wallet): Promise<void> {
  try {
    await api(`/wallets/${id}/activate`, { method: "PUT", failure: "Error updating primary wallet" });
    queryClient.setQueryData(walletsQuery.queryKey, (wallets) =>
      wallets?.map((wallet) => ({ ...wallet, isActive: wallet.id === id })),
    );
    await queryClient.invalidateQueries(walletsQuery);
    toast.success("Primary wallet updated", {
      id: "primary-wallet",
      description: "Your primary wallet has been updated.",
      duration: 2_000,
    });
  } catch {
    const description = "An error occurred while updating your primary wallet. Please try again.";
    toast.error("Error updating primary wallet", { id: "primary-wallet", description });
  }
}

export function switchWallet(wallet: Wallet): Promise<void> {
  chosenWalletId$.set(wallet.id);
  const thisSwitch = lastSwitch.then(async () => {
    await activate(wallet);
    if (lastSwitch === thisSwitch) chosenWalletId$.set(null);
  });
  return (lastSwitch = thisSwitch);
}
