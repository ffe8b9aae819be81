import type { Address } from "../../protocol/solana/address";
import type { Bps, Lamports } from "../../protocol/solana/money";
import type { Order } from "../../protocol/trading/order";
import type { LandingChoice } from "../execution/landing";
import type { TradeCaps } from "../accounts/caller";
import type { SaleSize } from "./sizing";

/** An order with nothing left to look up in the user's settings. */
export type SwapIntent = {
  userId: string;
  tradeId: string;
  fingerprint: string;
  origin: Order["origin"];
  /** The primary wallet, if left out. */
  walletId?: string;
  mint: Address;
  slippage: Bps;
  /** Replaces the slippage. */
  minOut?: bigint;
  landing: LandingChoice;
  caps?: TradeCaps;
  pressedAt?: number;
  /** The key press on the monotonic clock, where the client knows it. */
  askedAt?: number;
  postId?: string | null;
  preset?: number;
  ruleId?: string;
  /** The order service fills these two in. */
  postAuthor?: string;
  namesake?: string | null;
  /** Runs under the wallet's lock, just before signing, and throws a refusal if the order is no longer wanted. */
  confirm?: () => void;

  /** What automation needs in order to pick up after a restart. It is stored in the order's own row. */
  automation?: {
    reason?: string;
    subject?: string;
    plan?: object;
    /** Replaces the plan of a sale that the pool could pay for only in part. `unsold` is the rest, in raw tokens. */
    planIfShort?: (unsold: string) => object;
  };
} & (
  | {
      side: "buy";
      amount: Lamports;
      /** Of the wallet's free SOL. It replaces `amount` when the order is placed or previewed. */
      balanceShare?: Bps;
      allowFreezable?: boolean;
    }
  | { side: "sell"; size: SaleSize }
);
