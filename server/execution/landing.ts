import type { Settings } from "../../protocol/accounts/settings";
import { type Lamports, lamports, larger, NO_LAMPORTS, smaller, solToLamports } from "../../protocol/solana/money";
import type { Side } from "../../protocol/trading/order";
import { presetTerms, type TradingPreferences } from "../../protocol/trading/presets";
import type { FeeMarket } from "../chain/senders/fee-market";
import type { Sender } from "../chain/senders/sender";
import type { OrdersTable } from "../store/schema";
import type { Pool } from "../venues/venue";

/** With `autoCap`, the amount follows the market up to that cap. Without it, or market data, it is `manual`. */
interface Bid {
  manual: Lamports;
  autoCap?: Lamports;
}

export interface LandingChoice {
  priorityFee: Bid;
  /** Set for MEV protection. */
  tip?: Bid;
  /** What the fast sender asks, for an order with no MEV protection. */
  senderTip?: Lamports;
  /** The order expires within seconds if it is lost, and never waits for Jito. */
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

export function manualLanding(preferences: TradingPreferences, { limits }: Settings): LandingChoice {
  const { mevProtection, bribeAmountSol, autoBribe, priorityFeeSol, autoPriorityFee } = preferences;
  return {
    urgent: false,
    priorityFee: bid(priorityFeeSol, autoPriorityFee, limits.maxAutoPriorityFeeSol),
    tip: mevProtection ? bid(bribeAmountSol, autoBribe, limits.maxAutoBribeSol) : undefined,
  };
}

/** Exit Preferences have no tip, so it is the active preset's: that for sales, if it sets one. `own` wins over both. */
export function exitLanding(settings: Settings, own: Partial<TradingPreferences> = {}): LandingChoice {
  const sale = presetTerms(settings, settings.presets.active, "sell");
  const preset = sale.mevProtection ? sale : settings.tradingPreferences;
  return { ...manualLanding({ ...preset, ...settings.exitPreferences, ...own }, settings), urgent: true };
}

/** The fast sender gives no MEV protection, so it gets only the orders that do not ask for it. */
export function withSender(landing: LandingChoice, sender: Pick<Sender, "tip"> | undefined): LandingChoice {
  return sender && !landing.tip ? { ...landing, senderTip: sender.tip } : landing;
}

/** The most that the priority fee and the tip can add up to. */
export function mostOf({ priorityFee, tip, senderTip = NO_LAMPORTS }: LandingChoice): bigint {
  const mostTip = tip ? larger(LEAST_TIP, tip.autoCap ?? tip.manual) : senderTip;
  return (priorityFee.autoCap ?? priorityFee.manual) + mostTip;
}

/** Starts the readings that the automatic amounts need. It waits for none of them. */
export function followFees({ priorityFee, tip }: LandingChoice, market: FeeMarket, pool: Pool): void {
  if (priorityFee.autoCap !== undefined) market.followPool(pool.address);
  if (tip?.autoCap !== undefined) market.followTips();
}

export function priceLanding(
  { priorityFee, tip, senderTip = NO_LAMPORTS }: LandingChoice,
  market: Pick<FeeMarket, "priorityFee" | "tip">,
  computeUnits: number,
): Landing {
  const settle = ({ manual, autoCap }: Bid, going: () => Lamports | null): Lamports =>
    autoCap === undefined ? manual : smaller(autoCap, going() ?? manual);
  return {
    priorityFee: settle(priorityFee, () => market.priorityFee(computeUnits)),
    tip: tip
      ? larger(
          LEAST_TIP,
          settle(tip, () => market.tip()),
        )
      : senderTip,
  };
}

/** Only buys are bundles. A failing bundle never lands, so a sale would keep its tokens reserved until it expired. */
export const isBundle = ({ tip, urgent }: LandingChoice, side: Side): boolean =>
  tip !== undefined && !urgent && side === "buy";

export function routeOf(landing: LandingChoice, side: Side, tipPaid: Lamports): OrdersTable["route"] {
  if (tipPaid === 0n) return "rpc";
  if (!landing.tip) return "sender";
  return isBundle(landing, side) ? "bundle" : landing.urgent ? "jitoFirst" : "jito";
}
