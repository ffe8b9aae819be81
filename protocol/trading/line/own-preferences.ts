import type { TradingPreferences } from "../presets";
import type { OrderLine } from "./parse";

/** What the line's own words say. A tip is what buys MEV protection, so it switches that on, and a tip of 0 off. */
export function ownPreferences({ slippage, tipSol, feeSol }: OrderLine): Partial<TradingPreferences> {
  return {
    ...(slippage !== undefined && { slippagePercentage: slippage }),
    ...(tipSol !== undefined && { mevProtection: tipSol > 0, bribeAmountSol: tipSol, autoBribe: false }),
    ...(feeSol !== undefined && { priorityFeeSol: feeSol, autoPriorityFee: false }),
  };
}
