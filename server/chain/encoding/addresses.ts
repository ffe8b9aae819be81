import { PublicKey } from "@solana/web3.js";
import { LRUCache } from "lru-cache";
import { obtain } from "../../../protocol/base/obtain";
import type { Address } from "../../../protocol/solana/address";
import { ASSOCIATED_TOKEN_PROGRAM } from "../../../protocol/solana/programs";

// Deriving an address takes half a millisecond.
const derived = new LRUCache<string, Address>({ max: 20_000 });

export const keyOf = (address: Address): PublicKey => new PublicKey(address);

/** False for a derived address, which by design has no private key. */
export const canSign = (address: Address): boolean => PublicKey.isOnCurve(keyOf(address));

/** A string seed is an address; a buffer is the seed's own bytes. */
export function derive(program: Address, ...seeds: (Address | Buffer)[]): Address {
  const name = [program, ...seeds.map((seed) => (typeof seed === "string" ? seed : seed.toString("hex")))].join();
  return obtain(derived, name, () => {
    const bytes = seeds.map((seed) => (typeof seed === "string" ? keyOf(seed).toBuffer() : seed));
    return PublicKey.findProgramAddressSync(bytes, keyOf(program))[0].toBase58();
  });
}

export function associatedAccount(owner: Address, mint: Address, tokenProgram: Address): Address {
  return derive(ASSOCIATED_TOKEN_PROGRAM, owner, tokenProgram, mint);
}
