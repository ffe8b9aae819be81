import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import { api } from "../../../services/api";
import { nameOf } from "../../../state/account";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { toast } from "../../../ui/toasts/toast";
import { refreshWallets } from "../requests";
import { NameField } from "./NameField";
import { WalletDialog } from "./WalletDialog";

export function RenameDialog({ wallet }: { wallet: Wallet }): ReactNode {
  const [walletName, setWalletName] = useState(wallet.walletName);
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
      ready={walletName.trim() !== ""}
      onSubmit={rename.mutate}
    >
      <NameField name={walletName} onChange={setWalletName} />
    </WalletDialog>
  );
}
