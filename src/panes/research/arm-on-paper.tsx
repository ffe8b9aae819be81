import { nanoid } from "nanoid";
import type { ReactNode } from "react";
import { PLAY_MONEY_SOL } from "../../../protocol/wallets/limits";
import { explain } from "../../commands/dispatch";
import { armAndTell } from "../../commands/rule-line/arm";
import { withoutWallet } from "../../commands/rule-line/draft";
import { addPaperWallet, freePaperName } from "../../services/trading/paper-wallets";
import { activeWallet, notLoaded, wallets$ } from "../../state/account";
import { isOpenRule, ruleById } from "../../state/trading/rules";
import { Confirm } from "../../ui/dialogs/Confirm";
import { closeOverlay, openOverlay } from "../../ui/dialogs/overlay";
import { plain } from "../../ui/display/format";
import { mono } from "../../ui/styles/text.css";

/** By line. A second press sends the same id, and so arms no second rule while the first is open. */
const ruleIds = new Map<string, string>();

function ruleIdFor(line: string): string {
  const earlier = ruleIds.get(line);
  const armed = earlier === undefined ? undefined : ruleById(earlier);
  const id = earlier === undefined || (armed && !isOpenRule(armed)) ? nanoid() : earlier;
  ruleIds.set(line, id);
  return id;
}

const paperWalletId = (): string | undefined =>
  [activeWallet(), ...(wallets$.peek() ?? [])].find((wallet) => wallet?.paper)?.id;

async function arm(line: string): Promise<void> {
  const walletId = paperWalletId() ?? (await addPaperWallet(freePaperName(wallets$.peek() ?? []), PLAY_MONEY_SOL)).id;
  await armAndTell({ id: ruleIdFor(line), line: withoutWallet(line), walletId });
}

function NewPaperWalletDialog({ line }: { line: string }): ReactNode {
  return (
    <Confirm
      title="Make a paper wallet for this rule?"
      look="primary"
      action="Make it and arm"
      pendingAction="Arming..."
      onConfirm={() => arm(line).then(closeOverlay)}
    >
      <bdi className={mono}>{plain(withoutWallet(line))}</bdi>
      <p>It starts with {PLAY_MONEY_SOL} SOL of play money. Your primary wallet stays as it is.</p>
    </Confirm>
  );
}

/** Whichever wallet the line names, it is armed on a paper one. */
export async function armOnPaper(line: string): Promise<void> {
  if (!wallets$.peek()) explain(notLoaded("wallets"));
  else if (paperWalletId() === undefined) openOverlay(<NewPaperWalletDialog line={line} />);
  else await arm(line);
}
