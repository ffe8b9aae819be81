import { createHash } from "node:crypto";
import { PublicKey } from "@solana/web3.js";
import bs58 from "bs58";
import { LRUCache } from "lru-cache";
import { obtain } from "../../protocol/base/obtain";
import type { Address } from "../../protocol/solana/address";
import { ASSOCIATED_TOKEN_PROGRAM } from "../../protocol/solana/programs";

// Deriving an address takes half a millisecond, and every trade names a dozen.
const derived = new LRUCache<string, Address>({ max: 50_000 });
const keys = new LRUCache<Address, PublicKey>({ max: 50_000 });

/** A string is an address; anything else is the seed's own bytes. */
export type Seed = Address | Buffer;

export const keyOf = (address: Address): PublicKey => obtain(keys, address, () => new PublicKey(address));

export function derive(program: Address, ...seeds: Seed[]): Address {
  const name = [program, ...seeds.map((seed) => (typeof seed === "string" ? seed : seed.toString("hex")))].join();
  return obtain(derived, name, () => {
    const bytes = seeds.map((seed) => (typeof seed === "string" ? keyOf(seed).toBuffer() : seed));
    return PublicKey.findProgramAddressSync(bytes, keyOf(program))[0].toBase58();
  });
}

export function associatedAccount(owner: Address, mint: Address, tokenProgram: Address): Address {
  return derive(ASSOCIATED_TOKEN_PROGRAM, owner, tokenProgram, mint);
}

/** The same made-up address on every net and in every run. Nobody has its key. */
export function namedAddress(name: string): Address {
  return bs58.encode(createHash("sha256").update(name).digest());
}
