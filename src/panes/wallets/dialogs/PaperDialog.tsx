import { useValue } from "@legendapp/state/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toSol } from "../../../../protocol/solana/money";
import { readSol, type Typed } from "../../../../protocol/trading/typed";
import { type LandingDelay, paperBalanceSchema, type Wallet } from "../../../../protocol/wallets/wallet";
import { PLAY_MONEY_SOL } from "../../../../protocol/wallets/limits";
import { CommandKeys } from "../../../commands/controls/CommandKeys";
import { api } from "../../../services/api";
import { addPaperWallet, freePaperName } from "../../../services/trading/paper-wallets";
import { fetchAgain, walletsQuery } from "../../../services/queries";
import { switchWallet } from "../../../services/trading/switch-wallet";
import { nameOf, settingsOrDefaults, wallets$ } from "../../../state/account";
import { Confirm } from "../../../ui/dialogs/Confirm";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { counted } from "../../../ui/display/format";
import { Field } from "../../../ui/forms/Field";
import { label } from "../../../ui/styles/text.css";
import { toast } from "../../../ui/toasts/toast";
import { RulesEnd } from "./RulesEnd";
import { useNameField } from "./use-name-field";
import { WalletDialog } from "./WalletDialog";

const TIGHT_SLIPPAGE_PERCENT = 5;

function readBalance(text: string): Typed<number> {
  const { value, error } = readSol(text);
  if (error !== undefined) return { error };
  const issue = paperBalanceSchema.safeParse(toSol(value)).error?.issues[0];
  return issue ? { error: `It ${issue.message}.` } : { value: toSol(value) };
}

function useBalanceField(initialSol: number): { balanceSol: number | undefined; field: ReactNode } {
  const [text, setText] = useState(String(initialSol));
  const { value, error } = readBalance(text);
  return {
    balanceSol: value,
    field: (
      <Field label="Starting balance" suffix="SOL" inputMode="decimal" value={text} error={error} onChange={setText} />
    ),
  };
}

function WhatPaperCannotKnow(): ReactNode {
  const { data: delay } = useQuery({
    queryKey: ["wallets", "landing delay"],
    queryFn: () => api<LandingDelay>("/wallets/landing-delay"),
  });
  const basis = delay?.orders
    ? `the median of this server's last ${counted(delay.orders, "real order")}`
    : "a default, until this server has sent real orders";
  return (
    <p className={label}>
      An order fills against the pool as it stands{" "}
      {delay ? `${(delay.ms / 1_000).toFixed(1)} s after the key press (${basis})` : "a moment after the key press"}. It
      pays price impact, every fee, tip and rent, and fails on slippage. Unlike a real order, it does not move the pool,
      and it always lands.
    </p>
  );
}

/** The default slippage fails most buys of a new coin, and a newcomer would take that for a fault. */
function SlippageHint(): ReactNode {
  const { tradingPreferences, preset2 } = useValue(settingsOrDefaults);
  const now = tradingPreferences.slippagePercentage;
  const wider = preset2.slippagePercentage;
  if (now >= TIGHT_SLIPPAGE_PERCENT || wider <= now) return null;
  return (
    <p>
      A new coin often moves further than your slippage of {now}%. In the terminal, <CommandKeys id="preset.switch.2" />{" "}
      switches to preset 2, which allows {wider}%.
    </p>
  );
}

export function PaperDialog(): ReactNode {
  const {
    name,
    isUsable,
    field: nameField,
  } = useNameField(undefined, freePaperName(useValue(() => wallets$.get()) ?? []));
  const { balanceSol, field: balanceField } = useBalanceField(PLAY_MONEY_SOL);
  const add = useMutation({
    // The dialog holds the keys until they would trade on paper.
    mutationFn: () => addPaperWallet(name, balanceSol),
    onSuccess(wallet) {
      void switchWallet(wallet);
      closeOverlay();
    },
  });
  return (
    <WalletDialog
      title="Create a paper wallet"
      description="Trade the same market with nothing at stake. It becomes your primary wallet."
      request={add}
      submit="Start on paper"
      submitting="Creating..."
      ready={isUsable && balanceSol !== undefined}
      onSubmit={() => add.mutate()}
    >
      {nameField}
      {balanceField}
      <WhatPaperCannotKnow />
      <SlippageHint />
    </WalletDialog>
  );
}

export function ResetDialog({ wallet }: { wallet: Wallet }): ReactNode {
  const { balanceSol, field } = useBalanceField(toSol(BigInt(wallet.startingLamports ?? 0)));
  async function reset(): Promise<void> {
    await api(`/wallets/${wallet.id}/reset`, { method: "POST", body: { balanceSol } });
    await fetchAgain(walletsQuery.queryKey);
    closeOverlay();
    toast.success("Paper wallet reset", { description: `${nameOf(wallet)} starts again with ${balanceSol} SOL.` });
  }
  return (
    <Confirm
      title={`Reset ${nameOf(wallet)}?`}
      action="Reset"
      pendingAction="Resetting..."
      ready={balanceSol !== undefined}
      onConfirm={reset}
    >
      <p>
        Its positions and automations end unsold. It keeps its name, number and strategy, and its past trades stay in
        Orders and the Journal.
      </p>
      <RulesEnd wallet={wallet} />
      {field}
    </Confirm>
  );
}
