import { Refusal } from "../../../protocol/base/errors";
import { lessSlippage, solText } from "../../../protocol/solana/money";
import type { TradeCaps } from "../../accounts/caller";
import type { SwapTerms } from "../../execution/swap";

export const CAP_WINDOW_MS = 24 * 3_600_000;

const over = (what: string, cap: string): Refusal =>
  new Refusal("limit.exceeded", `${what} is over this API key's cap of ${cap}.`);

export function checkCaps(caps: TradeCaps, terms: SwapTerms, spentToday: bigint): void {
  const { side, amountIn, expectedOut, minOut, tip, priorityFee } = terms;
  if (minOut < lessSlippage(expectedOut, caps.slippage)) throw over("The slippage", `${Number(caps.slippage) / 100}%`);
  if (tip + priorityFee > caps.tip) throw over("The tip with the priority fee", solText(caps.tip));
  if (side === "sell") return;
  if (amountIn > caps.perOrder) throw over(solText(amountIn), `${solText(caps.perOrder)} per order`);
  if (spentToday + amountIn > caps.perDay)
    throw over(`With ${solText(spentToday)} spent, that`, `${solText(caps.perDay)} in 24 hours`);
}
