import { isAddress } from "../../../protocol/solana/address";
import { type OrderLine, parseOrderLine } from "../../../protocol/trading/line/parse";
import { hasStopAboveEntry } from "../../state/trading/automation";
import type { Target } from "../../state/trading/target";
import { toast } from "../../ui/toasts/toast";
import { promptly, warningsIn } from "../consequences/use-consequences";
import type { SavedLine } from "../keymap/keymap";
import { openPalette } from "../palette/Palette";
import { coinWithMint, knownCoins, knownNow } from "./context";
import { type Known, type Plan, planOrder } from "./plan";
import { sendPlan } from "./send";
import { consequencesOf, fetchPreviews, whyNotSent } from "./use-preview";

export type BoundLine = Omit<SavedLine, "key">;

export const namesCoin = ({ line }: BoundLine): boolean => parseOrderLine(line).order?.coin !== undefined;

/** Levels can sell at once or leave a position with no stop, and so can a buy that raises the entry under a stop. */
const mayWarn = ({ order, legs }: Plan): boolean =>
  order.exits !== undefined || (order.side === "buy" && legs.some(({ position }) => hasStopAboveEntry(position)));

/** Only the server can work out these lines' figures. */
const needsFigures = ({ order, legs }: Plan): boolean =>
  legs.length > 1 ||
  (order.restsAt !== undefined && ("changePercent" in order.restsAt || (order.side === "buy" && !order.lamports)));

/** A line with a warning opens with its preview instead. */
async function sendUnlessWarned(plan: Plan, ask: () => void): Promise<void> {
  if (!mayWarn(plan) && !needsFigures(plan)) return sendPlan(plan);
  const previews = await promptly(fetchPreviews(plan));
  // An order that is too small has no consequences, and a change of levels that the server refuses has none either.
  const isAnswered = previews?.some(
    (one) => one.consequences.length > 0 || (previews.length > 1 && whyNotSent(plan, one)),
  );
  if (!previews || !isAnswered || warningsIn(consequencesOf(plan, previews)).length > 0) return ask();
  sendPlan(plan, needsFigures(plan) ? previews : undefined);
}

/** A ticker or a wallet's number may have changed meaning since the line was saved. */
function isUnambiguous({ coin, wallets, preset, mayBeCoin }: OrderLine, saved: BoundLine, known: Known): boolean {
  if (coin && !isAddress(coin.text)) return false;
  // "p2" is a ticker, unless it was saved as a preset. A range of wallets is checked below.
  if (mayBeCoin && preset && saved.preset !== preset) return false;
  if (!wallets || wallets.numbers === "all") return true;
  const meant = saved.walletIds ?? [saved.walletId];
  return wallets.numbers.every((number, at) => meant[at] && known.wallets?.[number - 1]?.id === meant[at]);
}

/** Sends the line at once if it can mean only one thing. Otherwise it opens in the palette. */
export function runLine(saved: BoundLine, cursor: Target | undefined): void {
  const { line } = saved;
  const ask = (): void => openPalette({ text: `${line} `, cursor });
  const { order } = parseOrderLine(line);
  const coins = knownCoins();
  const known = knownNow(cursor, coins);
  if (!order || !isUnambiguous(order, saved, known)) return ask();
  const pasted = order.coin && coinWithMint(coins, order.coin.text);
  const outcome = planOrder(line, { ...order, mayBeCoin: undefined }, { ...known, pasted });
  if (outcome.state === "wrong") toast.info(outcome.fault.message, { id: "unavailable" });
  if (outcome.state !== "ready") return;
  // "all wallets" must not spend from a wallet that was added since.
  const hasNewWallet = outcome.plan.legs.some(({ wallet }) => !saved.walletIds?.includes(wallet.id));
  if (order.side === "buy" && order.wallets?.numbers === "all" && hasNewWallet) ask();
  else void sendUnlessWarned(outcome.plan, ask);
}
