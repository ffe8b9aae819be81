import type { User } from "../../protocol/accounts/user";
import type { Address } from "../../protocol/solana/address";
import type { Bps } from "../../protocol/solana/money";

export interface PlatformFee {
  treasury: Address;
  /** Of the SOL that a trade spends or is sure to receive, before the cashback. */
  rate: Bps;
}

/** What the rest of the server asks of billing. Orders ask on the key's path, so the answers come from memory. */
export interface Billing {
  readonly enabled: boolean;
  readonly platformFee: PlatformFee | null;
  statusOf(userId: string): User["subscriptionStatus"];
  allowsApiKeys(userId: string): boolean;
}

export const CASHBACK_PERCENT = 80;
