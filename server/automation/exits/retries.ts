import type { Settings } from "../../../protocol/accounts/settings";
import { type Bps, bps, larger, percentToBps, smaller } from "../../../protocol/solana/money";
import { backOffMs } from "../../../protocol/base/back-off";
import type { Attempt } from "../attempts";

/** How soon an exit is checked again when it cannot be decided or sent. */
export const RECHECK_MS = 1_000;
/** A refusal can itself cause a tick. Without a pause, a node that refuses at once would be asked in a tight loop. */
export const PAUSE_AFTER_REFUSAL_MS = 200;

/** Each failed attempt widens the slippage by half, and by at least one percentage point, up to the user's cap. */
export function exitSlippage({ exitPreferences }: Settings, failures: number): Bps {
  let slippage = percentToBps(exitPreferences.slippagePercentage);
  const cap = larger(slippage, percentToBps(exitPreferences.maxSlippagePercentage));
  for (let step = 0; step < failures && slippage < cap; step++) slippage = bps(slippage + larger(100n, slippage / 2n));
  return smaller(slippage, cap);
}

const IMMEDIATE_RETRIES = 5;
const LONGEST_PAUSE_MS = { price: 5_000, other: 5 * 60_000 };

type Failure = Pick<Attempt, "code" | "plan">;

const kindOf = ({ code }: Failure): "expiry" | "price" | "other" =>
  code === "order.expired" ? "expiry" : code === "order.priceMoved" ? "price" : "other";

/**
 * A sale that expired or met a moving price is retried at once. Any other failure will likely repeat, at a fee each
 * time, so its pause grows. Only failures of the same sale and of the same kind lengthen the pause.
 */
export function retryPauseMs(failures: readonly Failure[]): number {
  const last = failures.at(-1);
  if (!last || kindOf(last) === "expiry") return 0;
  const plan = JSON.stringify(last.plan);
  const alike = failures.filter(
    (other) => JSON.stringify(other.plan) === plan && kindOf(other) === kindOf(last),
  ).length;
  if (kindOf(last) === "price") return alike <= IMMEDIATE_RETRIES ? 0 : LONGEST_PAUSE_MS.price;
  return backOffMs({ first: 1_000, most: LONGEST_PAUSE_MS.other }, Math.max(0, alike - 2));
}
