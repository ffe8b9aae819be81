import type { Settings } from "../../../protocol/accounts/settings";
import { Refusal } from "../../../protocol/base/errors";
import { lamports, NO_LAMPORTS, smaller } from "../../../protocol/solana/money";
import { networkFee } from "../../chain/encoding/template";
import { exitLanding, type LandingChoice, mostOf } from "../../execution/landing";
import type { PricedCoin } from "../../market/prices/prices";
import { requirePayable } from "../../orders/partial-sale";
import { balanceOf, type OpenPosition } from "../../positions/ledger";
import { payablePart } from "../../venues/sale-cap";
import type { Swap } from "../kind";
import type { ExitSale } from "./due-sale";
import type { ExitState } from "./exit-state";
import { failedAttempts } from "./levels";
import { exitSlippage } from "./retries";

/** Gives a due sale its slippage and fees, or throws a `Refusal` that says why it cannot be made. */
export function exitSwap(
  state: ExitState,
  { origin, levels, size, reason }: ExitSale,
  { position, coin, settings }: { position: OpenPosition; coin: PricedCoin | undefined; settings: Settings },
): Swap {
  const pool = coin?.status === "live" ? coin.pool : null;
  const held = origin === "panic" ? balanceOf(position) : position.bought;
  if (pool) requirePayable(pool, held);
  return {
    origin,
    side: "sell",
    size,
    slippage: exitSlippage(settings, failedAttempts(state).length),
    landing: landingFor(settings, coin, pool ? payablePart(pool, held) : held),
    automation: { reason, plan: levels, planIfShort: (unsold) => levels.map((level) => ({ ...level, unsold })) },
  };
}

/** A small holding pays lower fees, and one that is worth less than any fee is refused. */
function landingFor(settings: Settings, coin: PricedCoin | undefined, tokens: bigint): LandingChoice {
  // The order service would refuse it too, but only after searching every venue again on each retry.
  if (coin?.status === "unavailable")
    throw new Refusal("coin.unsupported", "No supported venue trades this coin, so it cannot be sold.");
  const landing = exitLanding(settings);
  const worth = coin?.pool?.quote("sell", tokens).amountOut;
  if (worth === undefined || mostOf(landing) < worth / 2n) return landing;
  if (worth <= networkFee(NO_LAMPORTS))
    throw new Refusal("order.tooSmall", "The holding is worth less than the fee for selling it.");
  return { urgent: true, priorityFee: { manual: smaller(landing.priorityFee.manual, lamports(worth / 4n)) } };
}
