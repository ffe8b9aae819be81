import { createHash } from "node:crypto";
import { PublicKey } from "@solana/web3.js";
import { LRUCache } from "lru-cache";
import { obtain } from "../../../protocol/base/obtain";
import type { Address } from "../../../protocol/solana/address";
import { ASSOCIATED_TOKEN_PROGRAM } from "../../../protocol/solana/programs";
import { base58At } from "./base58";
import { isOnCurve } from "./ed25519";

const DERIVED_MARK = Buffer.from("ProgramDerivedAddress");
const derived = new LRUCache<string, Address>({ max: 20_000 });

export const keyOf = (address: Address): PublicKey => new PublicKey(address);

/** False for a derived address, which by design has no private key. */
export const canSign = (address: Address): boolean => PublicKey.isOnCurve(keyOf(address));

/**
 * As web3.js's `findProgramAddressSync`, which is too slow for the dozen addresses that a fresh coin's buy needs. A
 * string seed is an address; a buffer is the seed's own bytes.
 */
export function derive(program: Address, ...seeds: (Address | Buffer)[]): Address {
  const name = [program, ...seeds.map((seed) => (typeof seed === "string" ? seed : seed.toString("hex")))].join();
  return obtain(derived, name, () => {
    const bytes = seeds.map((seed) => (typeof seed === "string" ? keyOf(seed).toBuffer() : seed));
    const owner = keyOf(program).toBuffer();
    for (let bump = 255; ; bump--) {
      const hash = createHash("sha256")
        .update(Buffer.concat([...bytes, Buffer.of(bump), owner, DERIVED_MARK]))
        .digest();
      if (!isOnCurve(hash)) return base58At(new DataView(hash.buffer), hash.byteOffset, 32);
    }
  });
}

export function associatedAccount(owner: Address, mint: Address, tokenProgram: Address): Address {
  return derive(ASSOCIATED_TOKEN_PROGRAM, owner, tokenProgram, mint);
}
