import { useValue } from "@legendapp/state/react";
import { type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../../protocol/base/errors";
import { solText } from "../../../protocol/solana/money";
import type { Rule, RuleRequest } from "../../../protocol/trading/rule";
import { PLAY_MONEY_SOL } from "../../../protocol/wallets/limits";
import { addPaperWallet, freePaperName } from "../../services/trading/paper-wallets";
import { moneyName } from "../../services/queries";
import { nameOf, wallets$ } from "../../state/account";
import { Button } from "../../ui/controls/Button";
import { Confirm } from "../../ui/dialogs/Confirm";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { plain } from "../../ui/display/format";
import { Receipt } from "../../ui/display/Receipt";
import { muted, strong } from "../../ui/styles/text.css";
import { toast } from "../../ui/toasts/toast";
import { withoutWallet } from "./draft";
import { RuleWarnings, WalletAndBalance } from "./RulePreview";
import type { AcceptedPreview } from "./use-rule-preview";

interface Props {
  request: RuleRequest;
  preview: AcceptedPreview;
  replaced?: Rule;
  /** Sends the request, or its paper twin. Both have one id, so at most one of them is ever armed. */
  arm: (request: RuleRequest) => Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

/** The confirmation of a rule on real money. */
export function ArmRuleDialog({
  request,
  preview,
  replaced,
  arm,
  onCancel = closeOverlay,
  children,
}: Props): ReactNode {
  const wallets = useValue(() => wallets$.get()) ?? [];
  const paperWallet = wallets.find(({ paper }) => paper);
  const [isTryingPaper, setTryingPaper] = useState(false);
  // A second press can come before the next render.
  const sending = useRef(false);
  const most = solText(BigInt(preview.mostLamports));

  async function send(requestOf: () => Promise<RuleRequest>): Promise<void> {
    if (sending.current) return;
    sending.current = true;
    try {
      await arm(await requestOf());
      closeOverlay();
    } finally {
      sending.current = false;
      setTryingPaper(false);
    }
  }

  /** A trial on paper leaves the real rule that is being edited as it is. */
  async function paperRequest(): Promise<RuleRequest> {
    setTryingPaper(true);
    const { id } = paperWallet ?? (await addPaperWallet(freePaperName(wallets), PLAY_MONEY_SOL));
    return { ...request, line: withoutWallet(request.line), walletId: id, replaces: undefined };
  }

  const tryOnPaper = (): void =>
    void send(paperRequest).catch((error: unknown) => toast.error("Rule not armed", { description: messageOf(error) }));

  return (
    <Confirm
      title={`Arm this rule with ${moneyName()}?`}
      width={540}
      action={`Arm for up to ${most}`}
      pendingAction="Arming..."
      ready={!isTryingPaper}
      onConfirm={() => send(() => Promise.resolve(request))}
      onClose={() => sending.current || onCancel()}
      otherButtons={
        <Button look="primary" aria-disabled={isTryingPaper} onClick={tryOnPaper}>
          {isTryingPaper ? "Arming..." : "Try it on paper first"}
        </Button>
      }
    >
      <p>{plain(preview.description)}</p>
      <Receipt
        lines={{
          "Spends at most, with fees and rent": <span className={strong}>{most}</span>,
          Wallet: <WalletAndBalance preview={preview} />,
        }}
      />
      <RuleWarnings preview={preview} replaced={replaced} />
      {children}
      <p className={muted}>
        It buys without asking again, with the tab closed too. On paper it runs with nothing at stake, in{" "}
        {paperWallet ? nameOf(paperWallet) : `a new paper wallet with ${PLAY_MONEY_SOL} SOL`}; your primary wallet
        {replaced ? " and the old rule stay as they are." : " stays as it is."}
      </p>
    </Confirm>
  );
}
