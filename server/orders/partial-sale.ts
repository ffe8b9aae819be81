import { Refusal } from "../../protocol/base/errors";
import { solText } from "../../protocol/solana/money";
import { payablePart, saleValue } from "../venues/sale-cap";
import type { Pool } from "../venues/venue";
import type { SwapIntent } from "./intent";

/** Twenty times the least network fee. If the pool can pay less than this, the sale waits until someone buys. */
const LEAST_LAMPORTS = 100_000n;
const CUT_SHORT = "The coin's curve or pool has SOL for only part of this sale, so only that part is sold.";

export const MAYHEM_WARNING =
  "This is a mayhem coin. pump's agent trades it and resets its price, and its curve may have too little SOL to buy it back.";

export const outOfSol = (): Refusal =>
  new Refusal(
    "coin.outOfSol",
    "The coin's curve or pool has no SOL left to pay for a sale. Selling can go on once someone buys.",
  );

/** Throws if the pool cannot pay for these tokens, nor for a part that is worth a sale. */
export function requirePayable(pool: Pool, tokens: bigint): void {
  if (payablePart(pool, tokens) < tokens && saleValue(pool, tokens) < LEAST_LAMPORTS) throw outOfSol();
}

/** Why a holding is worth less than its price says, if it is. */
export function shortfallWarning(pool: Pool, tokens: bigint): string | null {
  if (payablePart(pool, tokens) === tokens) return null;
  const percent = (payablePart(pool, tokens) * 100n) / tokens;
  return `The coin's curve or pool can pay for only ${percent}% of this holding, ${solText(saleValue(pool, tokens))}. The rest counts as nothing until someone buys.`;
}

export const saleWarnings = (unsold = 0n): string[] => (unsold > 0n ? [CUT_SHORT] : []);

/** The order as it is stored when `unsold` of its tokens had to be left out. */
export function cutShort(intent: SwapIntent, unsold = 0n): SwapIntent {
  if (unsold === 0n) return intent;
  const { reason, subject, planIfShort } = intent.automation ?? {};
  const plan = planIfShort?.(unsold.toString());
  return { ...intent, automation: { subject, plan, reason: reason ? `${reason} ${CUT_SHORT}` : CUT_SHORT } };
}
