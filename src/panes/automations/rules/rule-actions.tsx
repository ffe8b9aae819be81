import type { ReactNode } from "react";
import { solText } from "../../../../protocol/solana/money";
import type { Rule } from "../../../../protocol/trading/rule";
import { openPalette } from "../../../commands/palette/Palette";
import { withoutWallet } from "../../../commands/rule-line/draft";
import { api } from "../../../services/api";
import { walletNameOf } from "../../../services/trading/order-text";
import { moneyName } from "../../../services/queries";
import { endRule, pathOfRule } from "../../../services/trading/rules";
import { Confirm } from "../../../ui/dialogs/Confirm";
import { closeOverlay, openOverlay } from "../../../ui/dialogs/overlay";
import { age, counted, plain } from "../../../ui/display/format";
import { Receipt } from "../../../ui/display/Receipt";
import { strong } from "../../../ui/styles/text.css";
import { toast } from "../../../ui/toasts/toast";
import { report } from "../actions";

const tell = (title: string, { line, buying }: Rule): void =>
  toast.success(title, { description: `${buying > 0 ? "A buy is already on its way. " : ""}${plain(line)}` });

async function setPaused({ id }: Rule, paused: boolean): Promise<void> {
  const failure = "The server did not answer. See what Automations says of the rule.";
  tell(
    paused ? "Rule paused" : "Rule resumed",
    await api(pathOfRule(id), { method: "PATCH", body: { paused }, failure }),
  );
}

function ResumeRuleDialog({ rule }: { rule: Rule }): ReactNode {
  const left = solText(BigInt(rule.mostLamports) - BigInt(rule.spentLamports));
  return (
    <Confirm
      title={`Resume this rule with ${moneyName()}?`}
      width={540}
      action={`Resume for up to ${left}`}
      pendingAction="Resuming..."
      onConfirm={() => setPaused(rule, false).then(closeOverlay)}
    >
      <p>{plain(rule.description)}</p>
      <Receipt
        lines={{
          "Left to spend, at most": <span className={strong}>{left}</span>,
          "Buys left": `${rule.max - rule.mints.length} of ${rule.max}`,
          "Time left": age(Date.parse(rule.expiresAt) - Date.now()),
          Wallet: walletNameOf(rule),
        }}
      />
    </Confirm>
  );
}

export function pauseOrResume(rule: Rule): void {
  if (rule.status === "armed") report("Error pausing the rule", setPaused(rule, true));
  else if (rule.paper) report("Error resuming the rule", setPaused(rule, false));
  else openOverlay(<ResumeRuleDialog rule={rule} />);
}

/** Wallets may have been renumbered since, so the rule's own wallet takes the place of the line's. */
export const editRule = (rule: Rule): void => openPalette({ text: `${withoutWallet(rule.line)} `, rule });

function EndMirrorDialog({ rule }: { rule: Rule }): ReactNode {
  const end = async (): Promise<void> => {
    tell("Rule ended", await endRule(rule.id));
    closeOverlay();
  };
  return (
    <Confirm title="End this rule, and stop mirroring?" action="End the rule" pendingAction="Ending..." onConfirm={end}>
      <p>
        You keep the {counted(rule.mirroring.length, "coin")} that it mirrors, and the wallet's sales will no longer
        sell yours. Exits stay as they are.
      </p>
    </Confirm>
  );
}

export function endAndTell(asked: Rule): void {
  if (asked.mirroring.length > 0) return openOverlay(<EndMirrorDialog rule={asked} />);
  report(
    "Error ending the rule",
    endRule(asked.id).then((rule) => tell(rule.status === "ended" ? "Rule ended" : "The rule was already over", rule)),
  );
}
