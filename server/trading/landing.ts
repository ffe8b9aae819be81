import { type Lamports, lamports, larger, NO_LAMPORTS, smaller, solToLamports } from "../../protocol/money";
import type { Settings, TradingPreferences } from "../../protocol/settings";
import type { FeeMarket } from "../chain/fee-market";
import type { OrdersTable } from "../store/schema";
import type { Pool } from "../venues/venue";

/** An automatic amount follows the market up to its cap, and is the manual one while the market is unknown. */
interface Bid {
  manual: Lamports;
  autoCap?: Lamports;
}

export interface LandingChoice {
  priorityFee: Bid;
  /** Set for MEV protection. */
  tip?: Bid;
  /** It has a short life and never waits for Jito. */
  urgent: boolean;
}

export interface Landing {
  priorityFee: Lamports;
  tip: Lamports;
}

const LEAST_TIP = lamports(1_000n);

function bid(manualSol: number, auto: boolean, capSol: number): Bid {
  return { manual: solToLamports(manualSol), autoCap: auto ? solToLamports(capSol) : undefined };
}

/** As the settings form shows it: a protected order pays a tip, and any other a priority fee. */
export function manualLanding(preferences: TradingPreferences, { limits }: Settings): LandingChoice {
  const { mevProtection, bribeAmountSol, autoBribe, priorityFeeSol, autoPriorityFee } = preferences;
  if (!mevProtection)
    return { urgent: false, priorityFee: bid(priorityFeeSol, autoPriorityFee, limits.maxAutoPriorityFeeSol) };
  return {
    urgent: false,
    priorityFee: { manual: NO_LAMPORTS },
    tip: bid(bribeAmountSol, autoBribe, limits.maxAutoBribeSol),
  };
}

/** An exit may have to go round Jito, so it always carries a priority fee. */
export function exitLanding({ exitPreferences, tradingPreferences, limits }: Settings): LandingChoice {
  const { bribeAmountSol, autoBribe } = tradingPreferences;
  return {
    urgent: true,
    priorityFee: bid(exitPreferences.priorityFeeSol, exitPreferences.autoPriorityFee, limits.maxAutoPriorityFeeSol),
    tip: exitPreferences.mevProtection ? bid(bribeAmountSol, autoBribe, limits.maxAutoBribeSol) : undefined,
  };
}

export function mostOf({ priorityFee, tip }: LandingChoice): bigint {
  return (priorityFee.autoCap ?? priorityFee.manual) + (tip ? larger(LEAST_TIP, tip.autoCap ?? tip.manual) : 0n);
}

export function priceLanding(
  { priorityFee, tip }: LandingChoice,
  market: FeeMarket,
  pool: Pool,
  computeUnits: number,
): Landing {
  const settle = ({ manual, autoCap }: Bid, going: () => Lamports | null): Lamports =>
    autoCap === undefined ? manual : smaller(autoCap, going() ?? manual);
  return {
    priorityFee: settle(priorityFee, () => market.priorityFee(pool.address, computeUnits)),
    tip: tip
      ? larger(
          LEAST_TIP,
          settle(tip, () => market.tip()),
        )
      : NO_LAMPORTS,
  };
}

/** A failing bundle never lands, so it would hold its tokens until it expired. Only a buy can afford that. */
export function routeOf({ tip, urgent }: LandingChoice, side: "buy" | "sell"): OrdersTable["route"] {
  if (!tip) return "rpc";
  return urgent ? "jitoFirst" : side === "buy" ? "bundle" : "jito";
}
