import { createHash } from "node:crypto";
import { toBase58 } from "@exodus/bytes/base58.js";
import { PublicKey } from "@solana/web3.js";
import { LRUCache } from "lru-cache";
import { obtain } from "../../protocol/base/obtain";
import type { Address } from "../../protocol/solana/address";
import { ASSOCIATED_TOKEN_PROGRAM } from "../../protocol/solana/programs";
import { isOnCurve } from "./curve";

/** A tree, with a level for the program and for each seed. Joining them into one key would cost more than the look-up. */
interface Derivations {
  address?: Address;
  next?: Map<string, Derivations>;
}

const MOST_DERIVED = 30_000;
// Every trade names a dozen derived addresses, most of them the same as the last one's.
let derived = { count: 0, tree: {} as Derivations };
const named = new LRUCache<string, Address>({ max: 5_000 });
const keys = new LRUCache<Address, PublicKey>({ max: 10_000 });
const keyBytes = new LRUCache<Address, Buffer>({ max: 2_000 });

/** A string is an address; anything else is the seed's own bytes. */
export type Seed = Address | Buffer;

export const keyOf = (address: Address): PublicKey => obtain(keys, address, () => new PublicKey(address));
const bytesOf = (seed: Seed): Buffer =>
  typeof seed === "string" ? obtain(keyBytes, seed, () => keyOf(seed).toBuffer()) : seed;

const MOST_SEED_BYTES = 32;
const DERIVED_MARK = Buffer.from("ProgramDerivedAddress");

/** The same address as web3.js finds, in a fraction of the time. */
function findProgramAddress(program: Address, seeds: Buffer[]): Address {
  if (seeds.some((seed) => seed.length > MOST_SEED_BYTES)) throw new TypeError("Max seed length exceeded");
  const programBytes = bytesOf(program);
  for (let bump = 255; bump > 0; bump--) {
    const input = Buffer.concat([...seeds, Buffer.of(bump), programBytes, DERIVED_MARK]);
    const candidate = createHash("sha256").update(input).digest();
    if (!isOnCurve(candidate)) return toBase58(candidate);
  }
  throw new Error("These seeds give no address");
}

const branchOf = (node: Derivations, name: string): Derivations =>
  obtain((node.next ??= new Map<string, Derivations>()), name, () => ({}));

export function derive(program: Address, ...seeds: Seed[]): Address {
  if (derived.count >= MOST_DERIVED) derived = { count: 0, tree: {} };
  let node = branchOf(derived.tree, program);
  for (const seed of seeds) node = branchOf(node, typeof seed === "string" ? seed : seed.toString("hex"));
  if (node.address) return node.address;
  derived.count++;
  return (node.address = findProgramAddress(program, seeds.map(bytesOf)));
}

export function associatedAccount(owner: Address, mint: Address, tokenProgram: Address): Address {
  return derive(ASSOCIATED_TOKEN_PROGRAM, owner, tokenProgram, mint);
}

/** The same made-up address on every net and in every run. Nobody has its key. */
export function namedAddress(name: string): Address {
  return obtain(named, name, () => toBase58(createHash("sha256").update(name).digest()));
}
