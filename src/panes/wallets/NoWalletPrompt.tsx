import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import { focusPane } from "../../state/layout/focus";
import { overlay$ } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { focusedPane$ } from "../../ui/focus";
import { NO_WALLET, wallets$ } from "../../state/account";
import { openPaper } from "./actions";

export function NoWalletPrompt(): ReactNode {
  // Not shown to someone who is already in the Wallets pane.
  const [closed, setClosed] = useState(() => focusedPane$.peek() === "wallets");
  const covered = useValue(() => overlay$.get() !== null);
  const offersPaper = useValue(() => wallets$.get()?.length === 0);
  if (closed || covered) return null;
  const close = (): void => setClosed(true);
  const manage = (): void => {
    close();
    focusPane("wallets");
  };
  return (
    <Dialog
      title="No Trading Wallet Detected"
      onClose={close}
      onSubmit={() => (offersPaper ? openPaper() : manage())}
      footer={
        <>
          <Button onClick={close}>Close</Button>
          {offersPaper && <Button onClick={manage}>Manage Wallets</Button>}
          <Button type="submit" look="primary" autoFocus>
            {offersPaper ? "Start on paper" : "Manage Wallets"}
          </Button>
        </>
      }
    >
      <p>{NO_WALLET}</p>
      {offersPaper && <p>A paper wallet trades the same market with nothing at stake, and needs no key or deposit.</p>}
    </Dialog>
  );
}
