import type { Settings } from "../../../protocol/accounts/settings";
import { Refusal } from "../../../protocol/base/errors";
import { lamports, NO_LAMPORTS, smaller } from "../../../protocol/solana/money";
import { networkFee } from "../../chain/encoding/template";
import { exitLanding, type LandingChoice, mostOf } from "../../execution/landing";
import type { PricedCoin } from "../../market/prices/prices";

/** The fees for an exit of this holding. A small one pays less, and one that could only lose money is refused. */
export function landingOfExit(settings: Settings, coin: PricedCoin | undefined, tokens: bigint): LandingChoice {
  // The desk would find this out too, by searching every venue again for each try.
  if (coin?.status === "unavailable")
    throw new Refusal("coin.unsupported", "No supported venue trades this coin, so it cannot be sold.");
  const landing = exitLanding(settings);
  const worth = coin?.pool?.quote("sell", tokens).amountOut;
  if (worth === undefined || mostOf(landing) < worth / 2n) return landing;
  if (worth <= networkFee(NO_LAMPORTS))
    throw new Refusal("order.tooSmall", "The holding is worth less than the fee for selling it.");
  return { urgent: true, priorityFee: { manual: smaller(landing.priorityFee.manual, lamports(worth / 4n)) } };
}
