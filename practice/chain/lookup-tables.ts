import { AddressLookupTableAccount } from "@solana/web3.js";
import type { Address } from "../../protocol/solana/address";
import { type Account, rentExempt } from "./accounts";
import { keyOf } from "./addresses";

const LOOKUP_TABLE_PROGRAM = "AddressLookupTab1e1111111111111111111111111";
const HEADER_BYTES = 56;

export interface Lookup {
  accountKey: Address;
  writableIndexes: number[];
  readonlyIndexes: number[];
}

export function countLoaded(lookups: Lookup[] = []): { writable: number; readonly: number } {
  return {
    writable: lookups.flatMap(({ writableIndexes }) => writableIndexes).length,
    readonly: lookups.flatMap(({ readonlyIndexes }) => readonlyIndexes).length,
  };
}

/** An active table that nobody can change. */
export function lookupTable(addresses: Address[]): Account {
  const header = Buffer.alloc(HEADER_BYTES).fill(0xff, 4, 12);
  header.writeUInt32LE(1);
  return rentExempt(
    LOOKUP_TABLE_PROGRAM,
    Buffer.concat([header, ...addresses.map((address) => keyOf(address).toBuffer())]),
  );
}

export function readLookupTable(address: Address, account: Account | undefined): AddressLookupTableAccount {
  if (account?.owner !== LOOKUP_TABLE_PROGRAM) throw new Error("loads an address table account that doesn't exist");
  return new AddressLookupTableAccount({
    key: keyOf(address),
    state: AddressLookupTableAccount.deserialize(account.data),
  });
}
