import type { Settings } from "../../protocol/accounts/settings";
import { Refusal } from "../../protocol/base/errors";
import { lamports, percentToBps, rawTokens, smaller, solToLamports } from "../../protocol/solana/money";
import type { Order, Preview, TradeRequest } from "../../protocol/trading/order";
import { halfFilledLevel } from "../../protocol/trading/levels";
import { savedTerms } from "../../protocol/trading/presets";
import type { UserSettings } from "../accounts/user-settings";
import { manualLanding } from "../execution/landing";
import { toOrder } from "../execution/order-store";
import type { TradeCaps } from "../accounts/caller";
import type { SwapIntent } from "./intent";
import type { OrderService } from "./order-service";
import type { SaleSize } from "./sizing";

/** What makes two requests the same order. Saved settings may change between a request and its repeat. */
function fingerprintOf(request: TradeRequest): string {
  const size =
    request.side === "sell"
      ? (request.tokensRaw ?? request.amount)
      : (request.amountLamports ?? request.balancePercent ?? request.isBigBuy ?? false);
  return JSON.stringify([
    request.side,
    request.tokenAddress,
    request.walletId,
    size,
    request.minOut,
    request.side === "buy" && request.exits,
  ]);
}

function saleSizeOf({ amount, tokensRaw }: Extract<TradeRequest, { side: "sell" }>): SaleSize {
  if (tokensRaw !== undefined) return { tokens: rawTokens(BigInt(tokensRaw)), isStake: amount === "stake" };
  if (typeof amount === "object") return { proceeds: BigInt(amount.lamports) };
  return amount === "stake" ? "stake" : { share: percentToBps(amount) };
}

/** On Node 20, a spread that also adds fields is several times slower than `Object.assign`, and a key press waits. */
function toIntent(userId: string, request: TradeRequest, settings: Settings, caps: TradeCaps | undefined): SwapIntent {
  const preferences = Object.assign({}, savedTerms(settings, request), request.tradingPreferences);
  const slippage = percentToBps(preferences.slippagePercentage);
  const common = {
    userId,
    tradeId: request.tradeId,
    fingerprint: fingerprintOf(request),
    origin: caps ? ("apiKey" as const) : ("manual" as const),
    caps,
    walletId: request.walletId,
    mint: request.tokenAddress,
    // A key that names no slippage gets the saved one as far as its cap allows. One that asks for more is refused.
    slippage:
      caps && request.tradingPreferences?.slippagePercentage === undefined
        ? smaller(slippage, caps.slippage)
        : slippage,
    minOut: request.minOut === undefined ? undefined : BigInt(request.minOut),
    landing: manualLanding(preferences, settings),
    pressedAt: request.pressedAt,
    postId: request.postId,
    preset: request.preset,
  };
  if (request.side === "sell") return Object.assign(common, { side: "sell" as const, size: saleSizeOf(request) });
  const { isBigBuy, amountLamports, balancePercent, allowFreezable, pressedAtServerClock: askedAt } = request;
  const amount =
    amountLamports === undefined
      ? solToLamports(isBigBuy ? preferences.bigBuyAmountSol : preferences.quickBuyAmountSol)
      : lamports(amountLamports);
  const balanceShare = amountLamports === undefined && balancePercent ? percentToBps(balancePercent) : undefined;
  return Object.assign(common, { side: "buy" as const, amount, balanceShare, allowFreezable, askedAt });
}

function requireAllowed(request: TradeRequest, caps: TradeCaps | undefined): void {
  if (request.tokenLaunchpad === "fourmeme") {
    throw new Refusal("coin.unsupported", "fourmeme is on BNB Chain, and Mintwire trades only on Solana.");
  }
  if (request.side === "sell" || !request.exits) return;
  if (caps) throw new Refusal("apiKey.forbidden", "An API key cannot set exits, since they are not held to its caps.");
  const halfFilled = halfFilledLevel(request.exits);
  if (halfFilled) throw new Refusal("request.invalid", halfFilled.error);
}

/** The exits that are stored with a buy. It throws a refusal if they cannot be had. */
type PlanOfBuy = (settings: Settings, buy: Extract<TradeRequest, { side: "buy" }>) => object | undefined;

/** Completes a client's trade request from the user's settings. */
export class TradeRequests {
  private readonly underWay = new Set<Promise<Order>>();
  private closed = false;

  constructor(
    private readonly orderService: OrderService,
    private readonly settings: UserSettings,
    private readonly planOfBuy: PlanOfBuy,
  ) {}

  async place(userId: string, request: TradeRequest, caps?: TradeCaps): Promise<Order> {
    if (this.closed) throw new Refusal("service.unavailable", "The server is shutting down, and takes no new orders.");
    const placing = this.settings
      .of(userId)
      .then((saved) =>
        this.orderService.place(toIntent(userId, request, saved, caps), () => this.precheck(request, saved, caps)),
      )
      .then(toOrder);
    this.underWay.add(placing);
    try {
      return await placing;
    } finally {
      this.underWay.delete(placing);
    }
  }

  /** Takes no more orders, and resolves when those already taken are stored or refused. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled(this.underWay);
  }

  async preview(userId: string, request: TradeRequest, caps?: TradeCaps): Promise<Preview> {
    const saved = await this.settings.of(userId);
    this.precheck(request, saved, caps);
    return this.orderService.preview(toIntent(userId, request, saved, caps));
  }

  private precheck(request: TradeRequest, saved: Settings, caps?: TradeCaps): Pick<SwapIntent, "automation"> {
    requireAllowed(request, caps);
    const plan = request.side === "buy" ? this.planOfBuy(saved, request) : undefined;
    return { automation: plan && { plan } };
  }
}
