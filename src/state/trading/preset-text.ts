import type { TradingPreferences } from "../../../protocol/trading/presets";

const exact = (sol: number): string => sol.toLocaleString("en-US", { useGrouping: false, maximumFractionDigits: 9 });

export const sizesText = (terms: TradingPreferences): string =>
  `${exact(terms.quickBuyAmountSol)} / ${exact(terms.bigBuyAmountSol)}`;

/** Names and values of what an order pays. A protected buy pays a tip in place of the priority fee. */
export function termsParts(terms: TradingPreferences, side: "buy" | "sell"): [name: string, value: string][] {
  const parts: [string, string][] = [["slip", `${terms.slippagePercentage}%`]];
  if (side === "sell" || !terms.mevProtection)
    parts.push(["fee", terms.autoPriorityFee ? "auto" : exact(terms.priorityFeeSol)]);
  if (terms.mevProtection) parts.push(["MEV tip", terms.autoBribe ? "auto" : exact(terms.bribeAmountSol)]);
  return parts;
}

export const termsText = (terms: TradingPreferences, side: "buy" | "sell" = "buy"): string =>
  termsParts(terms, side)
    .map((part) => part.join(" "))
    .join(" · ");
