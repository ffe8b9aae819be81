import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import { PLAY_MONEY_SOL } from "../../../../protocol/wallets/limits";
import { instanceQuery } from "../../../services/queries";
import { balanceOf, nameOf } from "../../../state/account";
import { sol } from "../../../state/trading/amount-text";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { CopyField } from "../../../ui/controls/CopyField";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { QrCode } from "../../../ui/display/QrCode";
import { addPlayMoney } from "../requests";

export function DepositDialog({ wallet }: { wallet: Wallet }): ReactNode {
  const balance = useValue(() => balanceOf(wallet));
  const practice = useQuery(instanceQuery).data?.mode === "practice";
  return (
    <Dialog
      title={`Deposit to ${nameOf(wallet)}`}
      description={`Balance: ${sol(balance)} SOL`}
      width={500}
      onClose={closeOverlay}
      footer={
        <>
          <Button onClick={closeOverlay}>Close</Button>
          {practice && (
            <Button look="primary" onClick={() => addPlayMoney(wallet)}>
              Add {PLAY_MONEY_SOL} SOL of play money
            </Button>
          )}
        </>
      }
    >
      {practice ? (
        <Alert look="warning">This is a practice wallet on a simulated chain. Never send real SOL to it.</Alert>
      ) : (
        <Alert look="info">Send SOL on the Solana network only. The balance above follows within seconds.</Alert>
      )}
      <QrCode text={wallet.walletAddress} label="QR code of the deposit address" size={185} />
      <CopyField label="Deposit address" text={wallet.walletAddress} autoFocus />
    </Dialog>
  );
}
