import { type ReactNode, useState } from "react";
import { solText } from "../../../../protocol/solana/money";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import type { Withdrawal, WithdrawalPreview, WithdrawalRequest } from "../../../../protocol/wallets/withdrawal";
import { withFreshSignIn } from "../../shared/fresh-sign-in";
import { api } from "../../../services/api";
import { nameOf } from "../../../state/account";
import { Confirm } from "../../../ui/dialogs/Confirm";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Receipt } from "../../../ui/display/Receipt";
import { mono, strong } from "../../../ui/styles/text.css";
import { followWithdrawal } from "../requests";

interface Props {
  wallet: Wallet;
  withdrawalId: string;
  preview: WithdrawalPreview;
  onBack: () => void;
}

const NO_REPLY = "No reply came, so it may or may not have been sent. Send it again from here: it cannot go out twice.";
const exactly = (amount: string): string => solText(BigInt(amount));

/** What is sent is the figure shown, also when "max" was typed. */
export function WithdrawalReview({ wallet, withdrawalId, preview, onBack }: Props): ReactNode {
  const { to, amountLamports, feeLamports, remainingLamports, keptLamports, newAddress, keyless } = preview;
  const [warned, setWarned] = useState(!keyless);
  const body: WithdrawalRequest = { withdrawalId, to, amountLamports };
  async function send(): Promise<void> {
    const withdrawal = await withFreshSignIn(() =>
      api<Withdrawal>(`/wallets/${wallet.id}/withdrawals`, { method: "POST", body, failure: NO_REPLY }),
    );
    closeOverlay();
    followWithdrawal(withdrawal);
  }
  if (!warned) {
    return (
      <Confirm
        key="keyless"
        title="No key can sign for this address"
        width={500}
        action="Use this address"
        cancel="Back"
        onCancel={onBack}
        onConfirm={() => setWarned(true)}
      >
        <Receipt lines={{ To: <span className={mono}>{to}</span> }} />
        <Alert look="warning">
          It belongs to a program. It may be a token account that is not open yet, and SOL sent there could be lost for
          good. Go on only if you know that it takes SOL, as a multisig's vault does.
        </Alert>
      </Confirm>
    );
  }
  return (
    <Confirm
      title="Confirm Withdrawal"
      width={500}
      action={`Send ${exactly(amountLamports)}`}
      pendingAction="Sending..."
      look="primary"
      cancel="Back"
      onCancel={onBack}
      onConfirm={send}
    >
      <Receipt
        lines={{
          From: nameOf(wallet),
          To: <span className={mono}>{to}</span>,
          Amount: <span className={strong}>{exactly(amountLamports)}</span>,
          "Network fee": exactly(feeLamports),
          "Left in the wallet": exactly(remainingLamports),
          "Of that, kept for exits": keptLamports !== "0" && exactly(keptLamports),
        }}
      />
      {newAddress && (
        <Alert look="warning">
          You have not withdrawn to this address before. Check all of it: a transfer cannot be undone.
        </Alert>
      )}
    </Confirm>
  );
}
