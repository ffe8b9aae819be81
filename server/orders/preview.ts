import type { Preview } from "../../protocol/trading/order";
import { networkFee } from "../chain/encoding/template";
import type { SwapTerms } from "../execution/swap";
import { MAYHEM_WARNING, saleWarnings } from "./partial-sale";
import { priceImpact, type Ready } from "./swap-terms";

export function toPreview({ wallet, coin, swap }: Ready, terms: SwapTerms, refusal: Preview["refusal"]): Preview {
  const isBuy = terms.side === "buy";
  return {
    mint: coin.mint.address,
    symbol: coin.mint.label?.symbol ?? null,
    decimals: coin.mint.decimals,
    walletId: wallet.id,
    venue: coin.pool.venue,
    amountIn: terms.amountIn.toString(),
    unspentLamports: (terms.unspent ?? 0n).toString(),
    expectedOut: terms.expectedOut.toString(),
    minOut: terms.minOut.toString(),
    priceImpactPercent: priceImpact(terms, coin.pool.price),
    venueFeeLamports: terms.venueFee.toString(),
    networkFeeLamports: networkFee(terms.priorityFee).toString(),
    tipLamports: terms.tip.toString(),
    platformFeeLamports: terms.platformFee.toString(),
    rentLamports: (isBuy ? swap.deposits : 0n).toString(),
    warnings: isBuy && coin.pool.mayhem ? [MAYHEM_WARNING] : saleWarnings(terms.unsold),
    refusal,
  };
}
