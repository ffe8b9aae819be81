import { type ReactNode, useState } from "react";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import { ARCHIVE_DAYS } from "../../../../protocol/wallets/limits";
import { api } from "../../../services/api";
import { ApiError } from "../../../services/http";
import { nameOf } from "../../../state/account";
import { Confirm } from "../../../ui/dialogs/Confirm";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Receipt } from "../../../ui/display/Receipt";
import { mono } from "../../../ui/styles/text.css";
import { toast } from "../../../ui/toasts/toast";
import { refreshWallets } from "../requests";
import { RulesEnd } from "./RulesEnd";

export function DeleteDialog({ wallet }: { wallet: Wallet }): ReactNode {
  /** What the server says that the wallet still holds. */
  const [holds, setHolds] = useState<string | null>(null);

  async function remove(): Promise<void> {
    try {
      await api(`/wallets/${wallet.id}${holds ? "?force=true" : ""}`, { method: "DELETE" });
    } catch (error) {
      if (error instanceof ApiError && error.code === "wallet.notEmpty") return setHolds(error.message);
      const description = "An error occurred while deleting the wallet. Please try again.";
      toast.error("Error deleting wallet", { description });
      throw error;
    }
    closeOverlay();
    refreshWallets();
    toast.success("Wallet deleted", { description: "The wallet has been removed from your account." });
  }

  return (
    <Confirm
      key={holds}
      title="Confirm Delete"
      width={500}
      action={holds ? "Delete Anyway" : "Delete Wallet"}
      pendingAction="Deleting..."
      onConfirm={remove}
    >
      <p>Are you sure you want to delete this wallet? This action cannot be undone.</p>
      <Receipt
        lines={{
          Wallet: nameOf(wallet),
          Address: !wallet.paper && <span className={mono}>{wallet.walletAddress}</span>,
        }}
      />
      {wallet.paper && <p>Its positions and automations end unsold. Its past trades stay in Orders and the Journal.</p>}
      <RulesEnd wallet={wallet} />
      {holds && (
        <Alert look="warning" title={holds}>
          Deleting sells and sends nothing, and ends the wallet's stops and resting orders. Its key is erased after{" "}
          {ARCHIVE_DAYS} days; from then on, only your own copy of the key can reach what it holds.
        </Alert>
      )}
    </Confirm>
  );
}
