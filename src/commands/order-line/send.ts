import { nanoid } from "nanoid";
import type { RestingOrder, RestingRequest } from "../../../protocol/trading/automation";
import { messageOf } from "../../../protocol/base/errors";
import { solText } from "../../../protocol/solana/money";
import type { Preview } from "../../../protocol/trading/order";
import { api } from "../../services/api";
import { describeSale, offerOverride, placeTrade, type Terms, termsOfPreset } from "../trades";
import { nameOf } from "../../state/account";
import { postBehind, type Target } from "../../state/trading/target";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import { runCommand } from "../registry";
import type { Plan } from "./plan";

export const dollars = (amount: number): string => `$${amount.toLocaleString("en-US", { maximumFractionDigits: 9 })}`;

const targetOf = ({ coin, wallet, position }: Plan): Target => ({
  ...coin,
  wallet,
  position,
  post: postBehind(coin.mint),
});

export function termsOf({ order }: Plan): Terms {
  const slippage = order.slippage === undefined ? {} : { slippagePercentage: order.slippage };
  const { preset, tradingPreferences: saved } = termsOfPreset(order.side);
  const tradingPreferences = { ...saved, ...slippage };
  return order.side === "buy"
    ? { side: "buy", amountLamports: String(order.lamports), exits: order.exits, preset, tradingPreferences }
    : { side: "sell", amount: order.size, preset, tradingPreferences };
}

export function describePlan(plan: Plan): string {
  const { order, coin, wallet } = plan;
  const trigger = order.marketCapUsd === undefined ? "" : ` · at ${dollars(order.marketCapUsd)}`;
  return order.side === "buy"
    ? `Buy ${solText(order.lamports)} of ${plain(coin.symbol)} · ${nameOf(wallet)}${trigger}`
    : `Sell ${describeSale(targetOf(plan), order.size)}${trigger}`;
}

async function rest(plan: Plan, marketCapUsd: number): Promise<void> {
  const { order, coin, wallet } = plan;
  const id = nanoid();
  const common = { id, tokenAddress: coin.mint, walletId: wallet.id, marketCapUsd, slippagePercentage: order.slippage };
  const body: RestingRequest =
    order.side === "buy"
      ? {
          ...common,
          side: "buy",
          amountLamports: String(order.lamports),
          exits: order.exits,
          preset: termsOf(plan).preset,
          postId: postBehind(coin.mint)?.id_str,
        }
      : { ...common, side: "sell", amount: Number(order.size) };
  const failure = "The server did not answer. See whether Automations lists the order before you place it again.";
  try {
    const { direction } = await api<RestingOrder>("/automations/resting", { method: "POST", body, failure });
    const description = `${describePlan(plan)}, on a ${direction === "above" ? "rise" : "fall"}`;
    toast.success("Resting order placed", { id, description });
  } catch (error) {
    toast.error("Error placing the resting order", { id, description: messageOf(error) });
  }
}

/** With a preview, the order is bound to the amounts that were shown. A resting order is quoted when it triggers. */
export function sendPlan(plan: Plan, preview?: Preview): void {
  if (plan.order.marketCapUsd !== undefined) return void rest(plan, plan.order.marketCapUsd);
  const asked = { ...termsOf(plan), minOut: preview?.minOut };
  const terms = asked.side === "sell" ? { ...asked, tokensRaw: preview?.amountIn } : asked;
  if (preview?.refusal?.code !== "coin.freezable") return placeTrade(targetOf(plan), terms, describePlan(plan));
  offerOverride({ target: targetOf(plan), terms, summary: describePlan(plan) });
  runCommand("trade.override");
}
