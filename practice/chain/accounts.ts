import type { Address } from "../../protocol/solana/address";

/** Never changed in place, so a failed transaction is undone by dropping its draft. */
export interface Account {
  readonly lamports: bigint;
  readonly owner: Address;
  readonly data: Buffer;
}

export interface AccountSource {
  get(address: Address): Account | undefined;
}

const RENT_PER_BYTE = 6_333n;
const ACCOUNT_OVERHEAD_BYTES = 128;

export function rentFor(size: number): bigint {
  return BigInt(ACCOUNT_OVERHEAD_BYTES + size) * RENT_PER_BYTE;
}

export function rentExempt(owner: Address, data: Buffer): Account {
  return { lamports: rentFor(data.length), owner, data };
}

/** Changes laid over other accounts. An account with no lamports does not exist. */
export class Draft implements AccountSource {
  readonly changes = new Map<Address, Account | undefined>();

  constructor(private readonly base: AccountSource) {}

  get(address: Address): Account | undefined {
    return this.changes.has(address) ? this.changes.get(address) : this.base.get(address);
  }

  set(address: Address, account: Account | undefined): void {
    this.changes.set(address, account?.lamports === 0n ? undefined : account);
  }

  absorb(other: Draft): void {
    for (const [address, account] of other.changes) this.changes.set(address, account);
  }
}
