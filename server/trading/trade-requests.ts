import { Refusal } from "../../protocol/errors";
import { lamports, percentToBps, solToLamports } from "../../protocol/money";
import type { Order, TradeRequest } from "../../protocol/order";
import type { TradingPreferences } from "../../protocol/settings";
import type { UserSettings } from "../accounts/user-settings";
import { toOrder } from "./order-store";
import type { SwapDesk, SwapIntent } from "./swap-desk";

/** What makes two requests the same order. Saved settings may change between a request and its repeat. */
function fingerprintOf(request: TradeRequest): string {
  const size = request.side === "sell" ? request.amount : (request.amountLamports ?? request.isBigBuy ?? false);
  return JSON.stringify([request.side, request.tokenAddress, request.walletId, size, request.minOut]);
}

function toIntent(userId: string, request: TradeRequest, preferences: TradingPreferences): SwapIntent {
  const common = {
    userId,
    tradeId: request.tradeId,
    fingerprint: fingerprintOf(request),
    walletId: request.walletId,
    mint: request.tokenAddress,
    slippage: percentToBps(preferences.slippagePercentage),
    minOut: request.minOut === undefined ? undefined : BigInt(request.minOut),
    priorityFee: solToLamports(preferences.priorityFeeSol),
  };
  if (request.side === "sell") {
    return {
      ...common,
      side: "sell",
      size: request.amount === "stake" ? "stake" : { share: percentToBps(request.amount) },
    };
  }
  const preset = request.isBigBuy ? preferences.bigBuyAmountSol : preferences.quickBuyAmountSol;
  const amount = request.amountLamports === undefined ? solToLamports(preset) : lamports(request.amountLamports);
  return { ...common, side: "buy", amount };
}

/** Completes a client's trade request from the user's settings, and places it. */
export class TradeRequests {
  constructor(
    private readonly desk: SwapDesk,
    private readonly settings: UserSettings,
  ) {}

  async place(userId: string, request: TradeRequest): Promise<Order> {
    const { tradingPreferences: saved } = await this.settings.of(userId);
    const intent = toIntent(userId, request, { ...saved, ...request.tradingPreferences });
    const order = await this.desk.place(intent, () => {
      if (request.tokenLaunchpad === "fourmeme") {
        throw new Refusal("coin.unsupported", "fourmeme is on BNB Chain, and Mintwire trades only on Solana.");
      }
    });
    return toOrder(order);
  }
}
