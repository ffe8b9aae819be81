import type { Settings } from "../../../protocol/accounts/settings";
import { Refusal } from "../../../protocol/base/errors";
import { NO_LAMPORTS } from "../../../protocol/solana/money";
import { networkFee } from "../../chain/encoding/template";
import { exitLanding } from "../../execution/landing";
import type { PricedCoin } from "../../market/prices/prices";
import { requirePayable } from "../../orders/partial-sale";
import { balanceOf, type OpenPosition } from "../../positions/ledger";
import { payablePart } from "../../venues/sale-cap";
import type { Swap } from "../kind";
import type { ExitSale } from "./due-sale";
import type { ExitState } from "./exit-state";
import { failedAttempts } from "./levels";
import { exitSlippage } from "./retries";

type Priced = Pick<PricedCoin, "status" | "pool">;

/** Gives a due sale its slippage and fees, or throws a `Refusal` that says why it cannot be made. */
export function exitSwap(
  state: ExitState,
  { origin, levels, size, reason }: ExitSale,
  { position, coin, settings }: { position: OpenPosition; coin: Priced | undefined; settings: Settings },
): Swap {
  const pool = coin?.status === "live" ? coin.pool : null;
  const held = origin === "panic" ? balanceOf(position) : position.bought;
  if (pool) requirePayable(pool, held);
  requireSellable(coin, pool ? payablePart(pool, held) : held);
  return {
    origin,
    side: "sell",
    size,
    slippage: exitSlippage(settings, failedAttempts(state).length),
    landing: exitLanding(settings),
    automation: { reason, plan: levels, planIfShort: (unsold) => levels.map((level) => ({ ...level, unsold })) },
  };
}

export function requireSellable(coin: Priced | undefined, tokens: bigint): void {
  // The order service would refuse it too, but only after searching every venue again on each retry.
  if (coin?.status === "unavailable")
    throw new Refusal("coin.unsupported", "No supported venue trades this coin, so it cannot be sold.");
  const worth = coin?.pool?.quote("sell", tokens).amountOut;
  if (worth !== undefined && worth <= networkFee(NO_LAMPORTS))
    throw new Refusal("order.tooSmall", "The holding is worth less than the fee for selling it.");
}
