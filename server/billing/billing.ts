import type { User } from "../../protocol/accounts/user";
import type { Address } from "../../protocol/solana/address";
import type { Bps } from "../../protocol/solana/money";

export interface PlatformFee {
  treasury: Address;
  /** A share of the SOL that a buy spends, or of the least that a sale receives, before cashback. */
  rate: Bps;
}

/** What the rest of the server asks of billing. Orders call it on their critical path, so it answers from memory. */
export interface Billing {
  readonly enabled: boolean;
  readonly platformFee: PlatformFee | null;
  statusOf(userId: string): User["subscriptionStatus"];
  allowsApiKeys(userId: string): boolean;
}

export const CASHBACK_PERCENT = 80;
