import type { z } from "zod";
import type { Settings } from "../../../protocol/accounts/settings";
import type { Cancel } from "../../../protocol/base/clock";
import { lamports, percentToBps, SOL_DECIMALS } from "../../../protocol/solana/money";
import type { RestingOrder, restingRequestSchema } from "../../../protocol/trading/automation";
import { exitLanding, manualLanding } from "../../execution/landing";
import type { PricedCoin } from "../../market/prices/prices";
import type { SwapIntent } from "../../orders/intent";
import type { RestingOrdersTable } from "../../store/tables/automation";
import { exitSlippage } from "../exits/triggers";
import { Tries } from "../tries";

export type AcceptedRequest = z.output<typeof restingRequestSchema>;

export function marketCapUsd(coin: PricedCoin | undefined, solUsd: number | null): number | null {
  if (coin?.status !== "live" || !coin.pool || solUsd === null) return null;
  return ((coin.pool.price * Number(coin.mint.supply)) / 10 ** SOL_DECIMALS) * solUsd;
}

/** A buy or sale that waits for a market cap. */
export class Resting {
  readonly request: AcceptedRequest;
  readonly tries: Tries;
  sending = false;
  /** Why it could not be sent when it was last due. */
  obstacle: string | null = null;
  /** Set while it keeps its coin's price current. */
  release: Cancel | undefined;

  constructor(public row: RestingOrdersTable) {
    this.request = JSON.parse(row.request) as AcceptedRequest;
    this.tries = new Tries(`resting:${row.user_id}:${row.id}`);
  }

  isReached(marketCap: number | null): boolean {
    if (marketCap === null) return false;
    return this.row.direction === "above"
      ? marketCap >= this.request.marketCapUsd
      : marketCap <= this.request.marketCapUsd;
  }

  /** A resting sale is an exit, and gets an exit's slippage and fees. A resting buy gets a manual one's. */
  intent(settings: Settings): SwapIntent {
    const { request, row, tries } = this;
    const cap = `$${Math.round(request.marketCapUsd).toLocaleString("en-US")}`;
    const reason = `Resting ${request.side}: the market cap ${row.direction === "above" ? "rose" : "fell"} to ${cap}.`;
    const chosen = request.slippagePercentage === undefined ? undefined : percentToBps(request.slippagePercentage);
    const common = {
      userId: row.user_id,
      walletId: row.wallet_id,
      mint: row.mint,
      tradeId: tries.nextId,
      fingerprint: "",
      origin: "resting",
    } as const;
    const automation = { subject: tries.subject, reason };
    if (request.side === "sell") {
      const slippage = chosen ?? exitSlippage(settings, tries.failures().length);
      return {
        ...common,
        automation,
        slippage,
        side: "sell",
        size: { share: percentToBps(request.amount) },
        landing: exitLanding(settings),
      };
    }
    return {
      ...common,
      automation: { ...automation, plan: request.exits },
      side: "buy",
      amount: lamports(request.amountLamports),
      slippage: chosen ?? percentToBps(settings.tradingPreferences.slippagePercentage),
      landing: manualLanding(settings.tradingPreferences, settings),
    };
  }

  view(currentMarketCapUsd: number | null): RestingOrder {
    const { request, row } = this;
    return {
      id: row.id,
      walletId: row.wallet_id,
      mint: row.mint,
      symbol: row.symbol,
      side: request.side,
      amountLamports: request.side === "buy" ? request.amountLamports : null,
      percent: request.side === "sell" ? request.amount : null,
      marketCapUsd: request.marketCapUsd,
      direction: row.direction,
      currentMarketCapUsd:
        row.status === "waiting" && currentMarketCapUsd !== null ? Math.round(currentMarketCapUsd) : null,
      status: this.tries.inFlight ? "sending" : row.status,
      note: row.status === "waiting" && this.isReached(currentMarketCapUsd) ? this.obstacle : row.note,
      createdAt: row.created_at,
      expiresAt: row.expires_at,
    };
  }
}
