import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import { activeWallet, wallets$ } from "../../state/account";
import { focusPane } from "../../state/focus";
import { focusedPane$ } from "../../state/layout";
import { overlay$ } from "../../state/overlay";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";

function Prompt(): ReactNode {
  // Someone who is already managing their wallets needs no telling.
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

/** Opens once each time that the user is left with no wallet to trade from. */
export function NoWalletDialog(): ReactNode {
  const missing = useValue(() => wallets$.get() !== null && activeWallet() === undefined);
  return missing && <Prompt />;
}
