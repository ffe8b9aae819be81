import type { Address } from "../../../protocol/solana/address";
import type { LandingChoice } from "../../execution/landing";
import type { SwapTerms } from "../../execution/swap";
import type { TradingWallet } from "../../wallets/wallets";
import type { SwapIntent } from "../intent";
import type { Ready } from "../swap-terms";

/** Quotes and prepares swaps. Nothing above it knows which venue a swap goes to. */
export interface Router {
  /** Builds a coin's swaps before the key press. Resolves with false if its swaps cannot be built ahead. */
  arm(wallet: TradingWallet, mint: Address, landing: LandingChoice): Promise<boolean>;
  /** Finds where the order's coin trades. For an armed coin this makes no request. */
  route(intent: SwapIntent, wallet: TradingWallet): Promise<SwapRoute>;
}

/** One order's way to its venue. */
export interface SwapRoute {
  /** `verify` throws the refusal, if any, that preparing this swap would meet. */
  preview(): Promise<RoutedSwap & { verify?: () => Promise<unknown> }>;
  /**
   * Does whatever is slow, before the order takes any lock. A route with checks of its own runs `precheck` first, so
   * that a plain reason, such as too little SOL, is given rather than a failed simulation.
   */
  prepare(precheck: (swap: RoutedSwap) => Promise<void>): Promise<PreparedSwap>;
}

/**
 * Call it under the wallet's lock. It passes `use` the swap as it stands at that instant, or resolves with null if
 * another order has made the preparation out of date.
 */
export type PreparedSwap = <Result>(use: (swap: RoutedSwap) => Promise<Result>) => Promise<Result | null>;

export interface RoutedSwap extends Ready {
  /** Throws a refusal if the order cannot be sized or priced. */
  quote(): SwapTerms;
}
