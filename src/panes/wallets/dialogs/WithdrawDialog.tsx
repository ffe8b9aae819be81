import { useValue } from "@legendapp/state/react";
import { useMutation } from "@tanstack/react-query";
import { nanoid } from "nanoid";
import { type ReactNode, useState } from "react";
import type { Address } from "../../../../protocol/solana/address";
import { addressesIn } from "../../../../protocol/text/addresses";
import { solText } from "../../../../protocol/solana/money";
import { readSol, type Typed } from "../../../../protocol/trading/typed";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import type { WithdrawalPreview, WithdrawalTerms } from "../../../../protocol/wallets/withdrawal";
import { api } from "../../../services/api";
import { balanceOf, nameOf } from "../../../state/account";
import { Button } from "../../../ui/controls/Button";
import { Field } from "../../../ui/forms/Field";
import * as css from "../wallets.css";
import { WalletDialog } from "./WalletDialog";
import { WithdrawalReview } from "./WithdrawalReview";

/** Takes an address alone, or inside a `solana:` or explorer link. */
function readRecipient(typed: string): Typed<Address> {
  const [address, ...others] = addressesIn(typed);
  if (address === undefined) return { error: "This is not a Solana address." };
  return others.length > 0
    ? { error: "This holds more than one address. Paste only the recipient's." }
    : { value: address };
}

function readAmount(typed: string): Typed<string> {
  if (/^\s*(max|all)\s*$/i.test(typed)) return { value: "max" };
  const { value, error } = readSol(typed);
  return value === undefined ? { error } : { value: value.toString() };
}

export function WithdrawDialog({ wallet }: { wallet: Wallet }): ReactNode {
  // One id for the dialog's whole life: if a reply is lost, no second try can send the money again.
  const [withdrawalId] = useState(() => nanoid());
  const [recipient, setRecipient] = useState("");
  const [amount, setAmount] = useState("");
  const [tried, setTried] = useState(false);
  const balance = useValue(() => balanceOf(wallet));
  const preview = useMutation({
    mutationFn: (body: WithdrawalTerms) =>
      api<WithdrawalPreview>(`/wallets/${wallet.id}/withdrawals/preview`, {
        method: "POST",
        body,
        onlyReads: true,
      }),
  });
  if (preview.data) {
    return (
      <WithdrawalReview wallet={wallet} withdrawalId={withdrawalId} preview={preview.data} onBack={preview.reset} />
    );
  }

  const to = readRecipient(recipient);
  const lamports = readAmount(amount);
  function review(): void {
    setTried(true);
    if (to.value && lamports.value) preview.mutate({ to: to.value, amountLamports: lamports.value });
    else preview.reset();
  }
  return (
    <WalletDialog
      title={`Withdraw from ${nameOf(wallet)}`}
      description={balance === null ? undefined : `Balance: ${solText(BigInt(balance))}`}
      request={preview}
      submit="Review"
      submitting="Checking..."
      onSubmit={review}
    >
      <Field label="Recipient address" value={recipient} onChange={setRecipient} error={tried ? to.error : undefined} />
      <div className={css.amount}>
        <Field
          label="Amount in SOL"
          inputMode="decimal"
          value={amount}
          onChange={setAmount}
          error={tried ? lamports.error : undefined}
          hint="Max keeps back the fee, and enough to sell any open positions."
        />
        <Button className={css.max} onClick={() => setAmount("max")}>
          Max
        </Button>
      </div>
    </WalletDialog>
  );
}
