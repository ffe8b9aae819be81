import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { shortAddress } from "../../../protocol/solana/address";
import type { Invoice } from "../../../protocol/accounts/billing";
import { solText } from "../../../protocol/solana/money";
import { api } from "../../services/api";
import { walletsQuery } from "../../services/queries";
import { nameOf } from "../../state/account";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { classes } from "../../ui/styles/classes";
import { input, label } from "../../ui/forms/form.css";
import { buttonRow } from "../../ui/styles/layout.css";
import * as css from "./billing.css";

const NO_REPLY = "No reply came. Trying again is safe: an invoice is paid only once.";

export function WalletPayment({ invoice, onSent }: { invoice: Invoice; onSent: () => Promise<unknown> }): ReactNode {
  const wallets = useQuery(walletsQuery).data?.filter(({ paper }) => !paper) ?? [];
  const [chosenId, setChosenId] = useState<string>();
  const walletId = chosenId ?? (wallets.find(({ isActive }) => isActive) ?? wallets[0])?.id;
  const pay = useMutation({
    mutationFn: () =>
      api(`/billing/invoices/${invoice.id}/pay`, { method: "POST", body: { walletId }, failure: NO_REPLY }),
    onSuccess: onSent,
  });
  if (walletId === undefined) return null;
  const problem = pay.error?.message ?? invoice.walletPayment?.error;
  return (
    <div className={css.otherWay}>
      <label className={label} htmlFor="paying-wallet">
        Or pay from a trading wallet
      </label>
      <div className={buttonRow}>
        <select
          id="paying-wallet"
          className={classes(input, css.walletChoice)}
          value={walletId}
          onChange={(event) => setChosenId(event.target.value)}
        >
          {wallets.map((wallet) => (
            <option key={wallet.id} value={wallet.id}>
              {nameOf(wallet)} · {shortAddress(wallet.walletAddress)}
            </option>
          ))}
        </select>
        <Button look="primary" aria-disabled={pay.isPending} onClick={() => pay.isPending || pay.mutate()}>
          {pay.isPending ? "Paying..." : `Pay ${solText(BigInt(invoice.amountLamports))}`}
        </Button>
      </div>
      {problem && <Alert>{problem}</Alert>}
    </div>
  );
}
