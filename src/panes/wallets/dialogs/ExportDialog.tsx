import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import { nameOf } from "../../../state/account";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { CopyField } from "../../../ui/controls/CopyField";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { exportKey } from "./sealed-keys";
import { WalletDialog } from "./WalletDialog";

const warning = (
  <Alert look="warning">
    Whoever has this key can take everything in the wallet. Make sure that nobody can see your screen, and give it to no
    one.
  </Alert>
);

export function ExportDialog({ wallet }: { wallet: Wallet }): ReactNode {
  // The key must not outlive the dialog in the cache.
  const reveal = useMutation({ mutationFn: () => exportKey(wallet), gcTime: 0 });
  const heading = { title: "Export Private Key", description: nameOf(wallet) };
  if (reveal.data === undefined) {
    return (
      <WalletDialog
        {...heading}
        request={reveal}
        submit="Show Private Key"
        submitting="Opening..."
        onSubmit={reveal.mutate}
      >
        {warning}
      </WalletDialog>
    );
  }
  return (
    <Dialog {...heading} width={500} onClose={closeOverlay} footer={<Button onClick={closeOverlay}>Done</Button>}>
      {warning}
      <CopyField label="Private Key" text={reveal.data} autoFocus />
    </Dialog>
  );
}
