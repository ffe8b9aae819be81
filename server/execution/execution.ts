import type { Address } from "../../protocol/solana/address";
import type { BalanceView } from "../wallets/balances";
import { isPaper, type TradingWallet } from "../wallets/wallets";
import type { StoredOrder } from "./order-store";
import type { CheckedSwap } from "./swap";

/** A short-lived order expires within seconds if it is lost, which frees its tokens for a stop. */
export type Lifetime = "usual" | "short";

/** Call it under the wallet's lock. It resolves with the pending order, or with the original if the id is a repeat. */
export type Submit = (swap: CheckedSwap) => Promise<StoredOrder>;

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

/** Gives each wallet's work to the execution of its kind. */
export function byKindOfWallet(chain: Execution, paper: Execution): Execution {
  const of = (wallet: TradingWallet): Execution => (isPaper(wallet) ? paper : chain);
  return {
    balancesOf: (wallet) => of(wallet).balancesOf(wallet),
    warmUp: (wallet) => of(wallet).warmUp(wallet),
    ready: (wallet, lifetime) => of(wallet).ready(wallet, lifetime),
    hurrySales: (wallet, mint) => of(wallet).hurrySales(wallet, mint),
  };
}
