import type { Address } from "../../protocol/solana/address";
import type { WalletBalances } from "../wallets/wallet-balances";
import type { TradingWallet } from "../wallets/wallets";
import type { StoredOrder } from "./order-store";
import type { CheckedSwap } from "./swap";

/** A short-lived order expires within seconds if it is lost, which frees its tokens for a stop. */
export type Lifetime = "usual" | "short";

/** Call it under the wallet's lock. It resolves with the pending order, or with the original if the id is a repeat. */
export type Submit = (swap: CheckedSwap) => Promise<StoredOrder>;

export type BalanceView = Pick<WalletBalances, "lamports" | "holding" | "ensureKnown">;

/**
 * Carries out swaps that have passed their checks. An implementation reports each order with `Outbox.add`, and its
 * outcome with `Outbox.settle`.
 */
export interface Execution {
  balancesOf(wallet: TradingWallet): BalanceView;
  /** Does ahead of time whatever would slow down the wallet's first order. */
  warmUp(wallet: TradingWallet): void;
  /** Fetches what an order needs in order to leave, so that nothing is fetched under the wallet's lock. */
  ready(wallet: TradingWallet, lifetime: Lifetime): Promise<Submit>;
  /** An exit needs the tokens that pending sales have reserved, so those should end as soon as they can. */
  hurrySales(wallet: TradingWallet, mint: Address): void;
}
