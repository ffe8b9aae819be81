import type { Cancel } from "../../protocol/base/clock";
import type { Address } from "../../protocol/solana/address";
import { type Bps, type Lamports, lamports, NO_LAMPORTS, shareOf } from "../../protocol/solana/money";
import { type Billing, CASHBACK_PERCENT } from "../billing/billing";
import type { AccountWatcher } from "../chain/subscriptions/account-watcher";

type PlatformFee = Record<"platformFee" | "cashback", Lamports>;

/** The cashback is taken off the fee, not paid back later. */
export function platformFeeOn(amount: bigint, rate: Bps | undefined): PlatformFee {
  if (!rate) return { platformFee: NO_LAMPORTS, cashback: NO_LAMPORTS };
  const full = shareOf(amount, rate);
  const platformFee = lamports((full * BigInt(100 - CASHBACK_PERCENT)) / 100n);
  return { platformFee, cashback: lamports(full - platformFee) };
}

/** The operator's fee on a trade. */
export class PlatformFees {
  private treasuryExists = false;

  constructor(
    private readonly billing: Billing,
    private readonly watcher: AccountWatcher,
  ) {}

  /** Null if there is no fee, or the treasury is empty: a payment below the rent minimum would then fail the trade. */
  get treasury(): Address | null {
    return this.treasuryExists ? (this.billing.platformFee?.treasury ?? null) : null;
  }

  start(): Cancel {
    const fee = this.billing.platformFee;
    if (!fee?.rate) return () => undefined;
    return this.watcher.watch([fee.treasury], ([account]) => (this.treasuryExists = Boolean(account))).cancel;
  }

  get rate(): Bps | undefined {
    return this.treasury ? this.billing.platformFee?.rate : undefined;
  }

  on(amount: bigint): PlatformFee {
    return platformFeeOn(amount, this.rate);
  }
}
