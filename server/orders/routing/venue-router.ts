import type { Address } from "../../../protocol/solana/address";
import { followFees, type LandingChoice } from "../../execution/landing";
import type { Prices } from "../../market/prices/prices";
import type { TradingWallet } from "../../wallets/wallets";
import type { SwapIntent } from "../intent";
import { termsOf, type TermsParts } from "../swap-terms";
import type { RoutedSwap, Router, SwapRoute } from "./router";
import type { SwapTemplates } from "./swap-templates";

interface Parts extends TermsParts {
  prices: Prices;
  swapTemplates: SwapTemplates;
}

/** Swaps directly on the curve or pool that a coin is on. Each venue's `Pool` gives the quote and the instructions. */
export class VenueRouter implements Router {
  constructor(private readonly parts: Parts) {}

  async arm(wallet: TradingWallet, mint: Address, landing: LandingChoice): Promise<boolean> {
    const { prices, swapTemplates, feeMarket } = this.parts;
    const { pool } = await prices.tradable(mint);
    followFees(landing, feeMarket, pool);
    for (const side of ["buy", "sell"] as const)
      await swapTemplates.arm({ wallet, pool, side, tipped: landing.tip !== undefined });
    return true;
  }

  async route(intent: SwapIntent, wallet: TradingWallet): Promise<SwapRoute> {
    const { prices, swapTemplates } = this.parts;
    const { pool } = await prices.tradable(intent.mint);
    await swapTemplates.arm({ wallet, pool, side: intent.side, tipped: intent.landing.tip !== undefined });
    return {
      preview: () => this.withCurrentPool(intent, wallet, (swap) => Promise.resolve(swap)),
      prepare: () => Promise.resolve((use) => this.withCurrentPool(intent, wallet, use)),
    };
  }

  /** Nothing is awaited between reading the pool and `use`. If the pool now needs other accounts, it is armed again. */
  private async withCurrentPool<Result>(
    intent: SwapIntent,
    wallet: TradingWallet,
    use: (swap: RoutedSwap) => Promise<Result>,
  ): Promise<Result> {
    const { prices, swapTemplates } = this.parts;
    for (;;) {
      const coin = prices.requireTradable(intent.mint);
      const kind = { wallet, pool: coin.pool, side: intent.side, tipped: intent.landing.tip !== undefined };
      const swap = swapTemplates.peek(kind);
      if (swap) return use({ wallet, coin, swap, quote: () => termsOf(this.parts, intent, { wallet, coin, swap }) });
      await swapTemplates.arm(kind);
    }
  }
}
