import { venueTraits } from "../../../protocol/market/venue-traits";
import { sum } from "../../../protocol/solana/money";
import type { Preview } from "../../../protocol/trading/order";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { nameOf } from "../../state/account";
import { percent, UNKNOWN } from "../../ui/display/format";
import { roundedSol, roundedTokens } from "./rounded";
import { termsOf, type TradeLine } from "./terms";

type Figure = [label: string, value: string];

/** What leaves the wallet on a buy, or reaches it on a sale at the minimum. The venue's fee is already inside the swap. */
function worstTotal(buying: boolean, shown: Preview): bigint {
  const { networkFeeLamports, tipLamports, platformFeeLamports, rentLamports } = shown;
  const extras = sum([networkFeeLamports, tipLamports, platformFeeLamports, rentLamports].map(BigInt));
  return buying ? BigInt(shown.amountIn) + extras : BigInt(shown.minOut) - extras;
}

/** What goes in, what is expected, the minimum, and the total. */
export function amountsOf(buying: boolean, preview: Preview | undefined): [Figure, Figure, Figure, Figure] {
  function amount(field: "amountIn" | "expectedOut" | "minOut", inSol: boolean): string {
    if (!preview) return UNKNOWN;
    const exact = BigInt(preview[field]);
    const way = field === "amountIn" ? "up" : "down";
    return inSol ? roundedSol(exact, way) : roundedTokens(exact, preview.decimals, way);
  }
  return [
    [buying ? "To swap" : "Tokens sold", amount("amountIn", buying)],
    [buying ? "Expected tokens" : "Expected", amount("expectedOut", !buying)],
    ["Minimum", amount("minOut", !buying)],
    [
      buying ? "Total with fees and rent" : "Minimum after fees",
      preview ? roundedSol(worstTotal(buying, preview), buying ? "up" : "down") : UNKNOWN,
    ],
  ];
}

/** Everything about one wallet's order. */
export function figuresOf(order: TradeLine, wallet: Wallet, preview: Preview | undefined): Figure[] {
  const fee = (field: Extract<keyof Preview, `${string}Lamports`>): string =>
    preview ? roundedSol(BigInt(preview[field]), "up") : UNKNOWN;
  const [amountIn, expected, [label, minimum], total] = amountsOf(order.side === "buy", preview);
  const slippage = termsOf(order).tradingPreferences?.slippagePercentage;
  return [
    ["Wallet", nameOf(wallet)],
    amountIn,
    expected,
    [slippage === undefined ? label : `${label} · slip ${slippage}%`, minimum],
    ["Price impact", percent(preview?.priceImpactPercent ?? null, 2)],
    ["Venue fee, included", venueTraits(preview?.venue).itemisesFee ? fee("venueFeeLamports") : "Not itemised"],
    ["Network fee", fee("networkFeeLamports")],
    ["Tip", fee("tipLamports")],
    ["Platform fee", fee("platformFeeLamports")],
    ["Account rent, at most", fee("rentLamports")],
    total,
  ];
}
