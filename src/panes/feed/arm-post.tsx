import { nanoid } from "nanoid";
import type { ReactElement } from "react";
import { messageOf } from "../../../protocol/base/errors";
import type { RuleRequest } from "../../../protocol/trading/rule";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { armAndTell } from "../../commands/rule-line/arm";
import { ArmRuleDialog } from "../../commands/rule-line/ArmRuleDialog";
import { ApiError } from "../../services/http";
import { previewRule } from "../../services/trading/rules";
import { serverClock } from "../../services/server-clock";
import { settings$ } from "../../state/account";
import { openWhenLoaded } from "../../ui/dialogs/lazy-dialogs";
import { toast } from "../../ui/toasts/toast";
import { WaitingDialog } from "../automations/WaitingDialog";
import { noteArming } from "./armed-posts";

/** The last terms that were confirmed on real money in this tab, and the most that was shown for them. */
let confirmed: { terms: string; mostLamports: string | undefined } | undefined;

function termsOf(wallet: Wallet): string {
  const settings = settings$.peek();
  return JSON.stringify([wallet.id, settings?.presets.active, settings?.tradingPreferences]);
}

function arm(postId: string, request: RuleRequest): Promise<unknown> {
  const sent = armAndTell(request);
  noteArming(request.id, postId, sent);
  return sent;
}

async function confirmationOf(postId: string, draft: RuleRequest, terms: string): Promise<ReactElement> {
  const { line, walletId } = draft;
  const preview = await previewRule({ line, walletId }).catch((error: unknown) => ({
    refusal: { error: messageOf(error) },
  }));
  if ("refusal" in preview) return <WaitingDialog title="The post cannot be armed" why={preview.refusal.error} />;
  async function armAndRemember(request: RuleRequest): Promise<void> {
    await arm(postId, request);
    if (request.walletId === walletId) confirmed = { terms, mostLamports: request.mostLamports };
  }
  return (
    <ArmRuleDialog request={{ ...draft, mostLamports: preview.mostLamports }} preview={preview} arm={armAndRemember}>
      <p>
        If a coin is linked by then, it is bought at once. After this, the key arms a post without asking, until you
        reload or change the wallet, the preset or its terms.
      </p>
    </ArmRuleDialog>
  );
}

/** Real money is confirmed once for each set of terms. The server then holds every later post to the most that was shown. */
export function armPost(postId: string, line: string, wallet: Wallet): void {
  const request = { id: nanoid(), line, walletId: wallet.id };
  const terms = termsOf(wallet);
  const standing = !wallet.paper && confirmed?.terms === terms ? confirmed : undefined;
  if (!wallet.paper && !standing) return openWhenLoaded(confirmationOf(postId, request, terms));
  arm(postId, { ...request, mostLamports: standing?.mostLamports, pressedAtServerClock: serverClock() }).catch(
    (error: unknown) => {
      if (error instanceof ApiError && error.code === "rule.conflict") confirmed = undefined;
      toast.error("Post not armed", { description: messageOf(error) });
    },
  );
}
