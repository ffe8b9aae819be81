import { isAddress } from "../../../protocol/solana/address";
import { wallets$ } from "../../state/account";
import { currentTarget } from "../../state/trading/target";
import { toast } from "../../ui/toasts/toast";
import { promptly, warningsIn } from "../consequences/use-consequences";
import { type SavedLine } from "../keymap/keymap";
import { openPalette } from "../palette/Palette";
import { coinWithMint, knownCoins, knownNow } from "./context";
import { parseOrderLine } from "../../../protocol/trading/line/parse";
import { type Plan, planOrder } from "./plan";
import { sendPlan } from "./send";
import { fetchPreview } from "./use-preview";

/** Levels can sell at once, or leave a position with no stop. Such a line opens with its preview instead. */
async function sendUnlessWarned(plan: Plan, line: string): Promise<void> {
  if (!plan.order.exits) return sendPlan(plan);
  const preview = await promptly(fetchPreview(plan));
  if (preview?.consequences && warningsIn(preview.consequences).length === 0) sendPlan(plan);
  else openPalette({ text: `${line} ` });
}

/**
 * Sends at once only if the line is unambiguous, since a ticker or a wallet's number may have changed meaning since it
 * was saved.
 */
export function runLine({ line, walletId }: SavedLine): void {
  const { order } = parseOrderLine(line);
  const walletMoved = order?.wallet && (!walletId || wallets$.peek()?.[order.wallet.number - 1]?.id !== walletId);
  if (!order || walletMoved || (order.coin && !isAddress(order.coin.text))) return openPalette({ text: `${line} ` });
  const coins = knownCoins();
  const pasted = order.coin && coinWithMint(coins, order.coin.text);
  const outcome = planOrder(line, order, { ...knownNow(currentTarget(), coins), pasted });
  if (outcome.state === "ready") void sendUnlessWarned(outcome.plan, line);
  else if (outcome.state === "wrong") toast.info(outcome.fault.message, { id: "unavailable" });
}
