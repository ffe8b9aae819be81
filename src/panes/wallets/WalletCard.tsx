import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { instanceQuery } from "../../services/queries";
import { switchWallet } from "../../services/trading/switch-wallet";
import { balanceOf, funds$, nameOf, wallets$ } from "../../state/account";
import { sol } from "../../state/trading/amount-text";
import { RowButton } from "../../ui/controls/Button";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import type { RowProps } from "../../ui/lists/CursorGrid";
import { day } from "../../ui/display/day";
import { plain } from "../../ui/display/format";
import { row } from "../../ui/styles/layout.css";
import { clipped, mono, muted, strong } from "../../ui/styles/text.css";
import { StaleMark } from "../shared/StaleMark";
import { TransactionLink } from "../shared/TransactionLink";
import { useCopy } from "../../ui/controls/use-copy";
import { suits, walletActions } from "./actions";
import { Hint } from "./Hint";
import { describeWithdrawal, withdrawalsQuery } from "./requests";
import * as css from "./wallets.css";
import { PaperMark } from "../shared/PaperMark";

const COPIED_MS = 1_000;
const OUTCOMES = {
  pending: ["Confirming", "accent"],
  filled: ["Sent", "plain"],
  failed: ["Failed", "alarm"],
  expired: ["Not sent", "notice"],
  refused: ["Not sent", "notice"],
} as const;

function LastWithdrawal({ wallet }: { wallet: Wallet }): ReactNode {
  const withdrawal = useQuery(withdrawalsQuery).data?.find(({ walletId }) => walletId === wallet.id);
  if (!withdrawal) return null;
  const [outcome, look] = OUTCOMES[withdrawal.status];
  return (
    <p className={css.facts}>
      <span>Last withdrawal: {describeWithdrawal(withdrawal)}</span>
      <span className={chip({ look })}>{outcome}</span>
      {withdrawal.error ?? (withdrawal.signature && <TransactionLink signature={withdrawal.signature} />)}
    </p>
  );
}

export function WalletCard({ item: wallet }: RowProps<Wallet>): ReactNode {
  const balance = useValue(() => balanceOf(wallet));
  const place = useValue(() => (wallets$.get()?.findIndex(({ id }) => id === wallet.id) ?? -1) + 1);
  const { copied, copy } = useCopy(COPIED_MS);
  // Which actions exist depends on the mode.
  useQuery(instanceQuery);
  return (
    <div className={css.card}>
      <div className={row}>
        <span className={classes(strong, clipped)}>{plain(nameOf(wallet))}</span>
        <PaperMark of={wallet} />
        {wallet.isActive ? (
          <span className={chip({ look: "accent" })}>Primary</span>
        ) : (
          <Hint id={`wallet.switch.${place}`} />
        )}
        <span className={css.balance}>
          {sol(balance)} <span className={css.unit}>SOL{balance !== null && <StaleMark of={funds$} />}</span>
        </span>
      </div>
      {wallet.paper ? (
        <p className={css.facts}>
          No key, no address and no real SOL. It started with {sol(wallet.startingLamports ?? null, 2)} SOL.
        </p>
      ) : (
        <div className={row}>
          <span className={classes(mono, muted, css.address)}>{wallet.walletAddress}</span>
          <RowButton look="quiet" aria-label="Copy address" onClick={() => void copy(wallet.walletAddress)}>
            {copied ? <Check size={12} /> : <Copy size={12} />}
          </RowButton>
        </div>
      )}
      <p className={css.facts}>
        <span>Created: {day(wallet.createdAt)}</span>
        {wallet.lastUsedAt && <span>Last used: {day(wallet.lastUsedAt)}</span>}
      </p>
      <LastWithdrawal wallet={wallet} />
      <div className={css.actions}>
        {!wallet.isActive && <RowButton onClick={() => void switchWallet(wallet)}>Set as Primary</RowButton>}
        {walletActions.map(
          ({ id, label, exists, onlyFor, run }) =>
            (exists?.() ?? true) &&
            suits({ onlyFor }, wallet) && (
              <RowButton key={id} onClick={() => run(wallet)}>
                {label}
              </RowButton>
            ),
        )}
      </div>
    </div>
  );
}
