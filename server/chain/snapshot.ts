import type { Address } from "../../protocol/solana/address";
import type { ChainAccount, Rpc } from "./rpc";

/** Some accounts that are already in hand, so that they need not be read again. */
export interface Snapshot {
  accounts: ReadonlyMap<Address, ChainAccount | null>;
  slot: number;
  /** When they were last known to be current, on the monotonic clock. */
  currentAt: number;
}

/** Undefined unless the snapshot has them all. */
export function accountsIn({ accounts }: Snapshot, addresses: Address[]): (ChainAccount | null)[] | undefined {
  return addresses.every((address) => accounts.has(address))
    ? addresses.map((address) => accounts.get(address) ?? null)
    : undefined;
}

/** Asks the node only if the snapshot lacks the account. */
export async function accountAt(address: Address, snapshot: Snapshot, rpc: Rpc): Promise<ChainAccount | null> {
  const known = snapshot.accounts.get(address);
  return known === undefined ? rpc.account(address) : known;
}
