import { type ReactNode, useState } from "react";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import { nameOf } from "../../../state/account";
import { Confirm } from "../../../ui/dialogs/Confirm";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { CopyField } from "../../../ui/controls/CopyField";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { exportKey } from "./sealed-keys";

const warning = (
  <Alert look="warning">
    Whoever has this key can take everything in the wallet. Make sure that nobody can see your screen, and give it to no
    one.
  </Alert>
);

export function ExportDialog({ wallet }: { wallet: Wallet }): ReactNode {
  const [key, setKey] = useState<string>();
  const heading = { title: "Export Private Key", description: nameOf(wallet), width: 500 };
  if (key === undefined) {
    const reveal = (): Promise<void> => exportKey(wallet).then(setKey);
    return (
      <Confirm {...heading} action="Show Private Key" pendingAction="Opening..." look="primary" onConfirm={reveal}>
        {warning}
      </Confirm>
    );
  }
  return (
    <Dialog {...heading} onClose={closeOverlay} footer={<Button onClick={closeOverlay}>Done</Button>}>
      {warning}
      <CopyField label="Private Key" text={key} autoFocus />
    </Dialog>
  );
}
