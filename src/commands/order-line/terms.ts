import { solText } from "../../../protocol/solana/money";
import { levelsOf } from "../../../protocol/trading/levels";
import type { OrderLine } from "../../../protocol/trading/line/parse";
import { nameOf } from "../../state/account";
import { levelName, share } from "../../state/trading/level-text";
import { counted, plain, signedPercent } from "../../ui/display/format";
import { saleText, type Terms, termsOfPreset } from "../trades";
import type { Plan } from "./plan";
import { ownPreferences } from "../../../protocol/trading/line/own-preferences";

export type TradeLine = Exclude<OrderLine, { side: "exits" }>;

export const dollars = (amount: number): string => `$${amount.toLocaleString("en-US", { maximumFractionDigits: 9 })}`;

/** The line's own words win over its preset's. */
export function termsOf(order: TradeLine): Terms {
  const { preset, tradingPreferences: saved } = termsOfPreset(order.side, order.preset);
  const common = { preset, tradingPreferences: { ...saved, ...ownPreferences(order) } };
  if (order.side === "sell") return { ...common, side: "sell", amount: order.size };
  const { lamports, balancePercent, exits } = order;
  return { ...common, side: "buy", amountLamports: lamports?.toString(), balancePercent, exits };
}

function spendText(order: Extract<OrderLine, { side: "buy" }>): string {
  if (order.lamports !== undefined) return `${solText(order.lamports)} of`;
  if (order.balancePercent !== undefined) return `${order.balancePercent}% of the free SOL in`;
  return `${termsOf(order).tradingPreferences?.quickBuyAmountSol ?? "…"} SOL of`;
}

function restText({ restsAt }: OrderLine): string | undefined {
  if (!restsAt) return undefined;
  return `at ${"marketCapUsd" in restsAt ? dollars(restsAt.marketCapUsd) : signedPercent(restsAt.changePercent)}`;
}

function actionText(order: OrderLine): string {
  if (order.side === "buy") return `Buy ${spendText(order)}`;
  if (order.side === "sell") return `Sell ${saleText(order.size)} of`;
  const levels = levelsOf(order.exits).map(
    (level) => levelName(level) + (level.sellPercent < 100 ? ` (${share(level.sellPercent)})` : ""),
  );
  return `${levels.join(", ")} for`;
}

export function describePlan({ order, coin, legs }: Plan): string {
  const wallets =
    legs.length === 1
      ? nameOf(legs[0].wallet)
      : `each of ${counted(legs.length, legs[0].wallet.paper ? "paper wallet" : "wallet")}`;
  const preset = order.preset && `preset ${order.preset}`;
  return [`${actionText(order)} ${plain(coin.symbol)}`, wallets, preset, restText(order)].filter(Boolean).join(" · ");
}
