import { createHash } from "node:crypto";
import { toBase58 } from "@exodus/bytes/base58.js";
import { PublicKey } from "@solana/web3.js";
import { LRUCache } from "lru-cache";
import { obtain } from "../../protocol/base/obtain";
import type { Address } from "../../protocol/solana/address";
import { ASSOCIATED_TOKEN_PROGRAM } from "../../protocol/solana/programs";
import { isOnCurve } from "./curve";

// Every trade names a dozen derived addresses, most of them the same as the last one's.
const derived = new LRUCache<string, Address>({ max: 50_000 });
const named = new LRUCache<string, Address>({ max: 5_000 });
const keys = new LRUCache<Address, PublicKey>({ max: 50_000 });

/** A string is an address; anything else is the seed's own bytes. */
export type Seed = Address | Buffer;

export const keyOf = (address: Address): PublicKey => obtain(keys, address, () => new PublicKey(address));

const MOST_SEED_BYTES = 32;
const DERIVED_MARK = Buffer.from("ProgramDerivedAddress");

/** The same address as web3.js finds, in a fraction of the time. */
function findProgramAddress(program: Address, seeds: Buffer[]): Address {
  if (seeds.some((seed) => seed.length > MOST_SEED_BYTES)) throw new TypeError("Max seed length exceeded");
  const programBytes = keyOf(program).toBuffer();
  for (let bump = 255; bump > 0; bump--) {
    const input = Buffer.concat([...seeds, Buffer.of(bump), programBytes, DERIVED_MARK]);
    const candidate = createHash("sha256").update(input).digest();
    if (!isOnCurve(candidate)) return toBase58(candidate);
  }
  throw new Error("These seeds give no address");
}

export function derive(program: Address, ...seeds: Seed[]): Address {
  const name = [program, ...seeds.map((seed) => (typeof seed === "string" ? seed : seed.toString("hex")))].join();
  return obtain(derived, name, () => {
    const bytes = seeds.map((seed) => (typeof seed === "string" ? keyOf(seed).toBuffer() : seed));
    return findProgramAddress(program, bytes);
  });
}

export function associatedAccount(owner: Address, mint: Address, tokenProgram: Address): Address {
  return derive(ASSOCIATED_TOKEN_PROGRAM, owner, tokenProgram, mint);
}

/** The same made-up address on every net and in every run. Nobody has its key. */
export function namedAddress(name: string): Address {
  return obtain(named, name, () => toBase58(createHash("sha256").update(name).digest()));
}
