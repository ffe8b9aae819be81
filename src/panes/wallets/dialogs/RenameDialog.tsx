import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import { api } from "../../../services/api";
import { nameOf } from "../../../state/account";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { toast } from "../../../ui/toasts/toast";
import { refreshWallets } from "../requests";
import { useNameField } from "./use-name-field";
import { WalletDialog } from "./WalletDialog";

export function RenameDialog({ wallet }: { wallet: Wallet }): ReactNode {
  const { name: walletName, isUsable, field } = useNameField(wallet.walletName);
  const rename = useMutation({
    mutationFn: () =>
      api(`/wallets/${wallet.id}`, { method: "PATCH", body: { walletName }, failure: "Failed to rename the wallet" }),
    onSuccess() {
      closeOverlay();
      refreshWallets();
      toast.success("Wallet renamed");
    },
  });
  return (
    <WalletDialog
      title={`Rename ${nameOf(wallet)}`}
      request={rename}
      submit="Rename"
      submitting="Saving..."
      ready={isUsable}
      onSubmit={rename.mutate}
    >
      {field}
    </WalletDialog>
  );
}
