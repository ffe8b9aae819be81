import { nanoid } from "nanoid";
import { messageOf } from "../../../protocol/base/errors";
import type { RestingOrder, RestingRequest } from "../../../protocol/trading/automation";
import type { ExitLevels } from "../../../protocol/trading/strategy";
import { api } from "../../services/api";
import { postBehind, type Target } from "../../state/trading/target";
import { toast } from "../../ui/toasts/toast";
import { runCommand } from "../registry";
import { offerOverride, placeTrade, type Terms } from "../trades";
import type { Leg, Plan } from "./plan";
import { failureOfTrade, tellResults } from "./results";
import { describePlan, dollars, termsOf, type TradeLine } from "./terms";
import { type LegPreview, whyNotSent } from "./use-preview";
import { ownPreferences } from "../../../protocol/trading/line/own-preferences";

const targetOf = ({ coin }: Plan, leg: Leg): Target => ({ ...coin, ...leg, post: postBehind(coin.mint) });

/** With a preview, the order is bound to the amounts that were shown. */
function boundTerms(order: TradeLine, { preview }: Partial<LegPreview> = {}): Terms {
  const asked = { ...termsOf(order), minOut: preview?.minOut };
  if (asked.side === "sell") return { ...asked, tokensRaw: preview?.amountIn };
  return { ...asked, amountLamports: asked.amountLamports ?? preview?.amountIn };
}

function restingRequest(
  order: TradeLine,
  { mint, wallet, post }: Target,
  shown: Partial<LegPreview> = {},
): RestingRequest {
  const { restsAt } = order;
  const { preset, tradingPreferences: terms } = termsOf(order);
  const change = restsAt && "changePercent" in restsAt ? restsAt.changePercent : undefined;
  const common = {
    id: nanoid(),
    tokenAddress: mint,
    walletId: wallet.id,
    marketCapUsd: (restsAt && "marketCapUsd" in restsAt ? restsAt.marketCapUsd : shown.preview?.restsAtUsd) ?? 0,
    // The price may pass that market cap before the order arrives, which must not turn a wait for a fall into one for a rise.
    direction: change === undefined ? undefined : change > 0 ? ("above" as const) : ("below" as const),
  };
  // Several wallets' orders trigger together, and each must allow for the others.
  const widened = (slippage: number | undefined): number | undefined =>
    slippage === undefined
      ? undefined
      : Math.min(100, Math.ceil((slippage + (shown.othersImpactPercent ?? 0)) * 100 - 1e-6) / 100);
  if (order.side === "sell") {
    // It has an exit's slippage and fees, unless the line says otherwise.
    const { slippagePercentage, ...fees } = (order.preset && terms) || ownPreferences(order);
    return {
      ...common,
      side: "sell",
      amount: Number(order.size),
      slippagePercentage: widened(slippagePercentage),
      fees,
    };
  }
  return {
    ...common,
    side: "buy",
    amountLamports: order.lamports?.toString() ?? shown.preview?.amountIn ?? "",
    slippagePercentage: widened(shown.othersImpactPercent ? terms?.slippagePercentage : order.slippage),
    fees: ownPreferences(order),
    exits: order.exits,
    preset,
    postId: post?.id_str,
  };
}

function rest(body: RestingRequest): Promise<RestingOrder> {
  const failure = "The server did not answer. See whether Automations lists the order before you place it again.";
  return api("/automations/resting", { method: "POST", body, failure });
}

function setLevels({ position }: Leg, body: ExitLevels): Promise<unknown> {
  const path = `/positions/${encodeURIComponent(position?.id ?? "")}/exits`;
  return api(path, { method: "PATCH", body, failure: "Failed to save the exits" });
}

function sendOne(plan: Plan, shown?: LegPreview): void {
  const { order, legs } = plan;
  const target = targetOf(plan, legs[0]);
  const summary = describePlan(plan);
  const failed = (title: string) => (error: unknown) => toast.error(title, { description: messageOf(error) });
  if (order.side === "exits") {
    setLevels(legs[0], order.exits).then(
      () => toast.success("Exits saved", { description: summary }),
      failed("Error saving exits"),
    );
  } else if (order.restsAt) {
    rest(restingRequest(order, target, shown)).then(({ direction, marketCapUsd }) => {
      const cap = order.restsAt && "changePercent" in order.restsAt ? ` to ${dollars(marketCapUsd)}` : "";
      toast.success("Resting order placed", {
        description: `${summary}, on a ${direction === "above" ? "rise" : "fall"}${cap}`,
      });
    }, failed("Error placing the resting order"));
  } else if (shown?.preview?.refusal?.code === "coin.freezable") {
    offerOverride({ target, terms: boundTerms(order, shown), summary });
    runCommand("trade.override");
  } else placeTrade(target, boundTerms(order, shown), summary);
}

/** Resolves with why it did not go through, if it did not. */
async function sendLeg(plan: Plan, leg: Leg, shown: LegPreview | undefined): Promise<string | undefined> {
  const { order } = plan;
  const refused = shown ? whyNotSent(plan, shown) : "It was not previewed.";
  if (refused !== undefined) return refused;
  const target = targetOf(plan, leg);
  if (order.side === "exits") return setLevels(leg, order.exits).then(() => undefined, messageOf);
  if (order.restsAt) return rest(restingRequest(order, target, shown)).then(() => undefined, messageOf);
  const tradeId = placeTrade(target, boundTerms(order, shown), describePlan({ ...plan, legs: [leg] }));
  if (!tradeId) return "It was not sent, since the server cannot be reached.";
  const failure = await failureOfTrade(tradeId);
  if (failure === undefined) toast.dismiss(tradeId);
  return failure;
}

/** Each wallet's order stands alone: one that is refused stops no other. Several wallets always need their previews. */
export function sendPlan(plan: Plan, previews: readonly LegPreview[] = []): void {
  const { order, coin, legs } = plan;
  if (legs.length === 1) return sendOne(plan, previews[0]);
  const results = legs.map(async (leg, at) => ({
    wallet: leg.wallet,
    failure: await sendLeg(plan, leg, previews[at]),
  }));
  const done = order.side === "exits" ? "Exits saved" : order.restsAt ? "Placed" : "Filled";
  void Promise.all(results).then((all) => tellResults(done, coin.symbol, all));
}
