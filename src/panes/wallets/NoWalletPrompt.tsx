import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import { focusPane } from "../../state/layout/focus";
import { overlay$ } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { focusedPane$ } from "../../ui/focus";

export function NoWalletPrompt(): ReactNode {
  // Not shown to someone who is already in the Wallets pane.
  const [closed, setClosed] = useState(() => focusedPane$.peek() === "wallets");
  const covered = useValue(() => overlay$.get() !== null);
  if (closed || covered) return null;
  const close = (): void => setClosed(true);
  return (
    <Dialog
      title="No Trading Wallet Detected"
      onClose={close}
      onSubmit={() => {
        close();
        focusPane("wallets");
      }}
      footer={
        <>
          <Button onClick={close}>Close</Button>
          <Button type="submit" look="primary" autoFocus>
            Manage Wallets
          </Button>
        </>
      }
    >
      <p>Please create a wallet or set one as primary to start trading.</p>
    </Dialog>
  );
}
