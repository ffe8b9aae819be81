import { createPublicKey, verify } from "node:crypto";
import { VersionedTransaction } from "@solana/web3.js";
import bs58 from "bs58";
import type { Address } from "../../protocol/solana/address";
import type { AccountSource } from "./accounts";
import { type Lookup, readLookupTable } from "./lookup-tables";

export interface AccountMeta {
  address: Address;
  signer: boolean;
  writable: boolean;
}

export interface Instruction {
  program: Address;
  accounts: AccountMeta[];
  data: Buffer;
}

export interface Transaction {
  signatures: [string, ...string[]];
  version: 0 | "legacy";
  blockhash: string;
  /** In wire order: the fee payer comes first, and looked-up accounts last. */
  keys: [AccountMeta, ...AccountMeta[]];
  lookups?: Lookup[];
  instructions: Instruction[];
  /** Sent from outside, rather than by one of the net's made-up traders. */
  external: boolean;
}

export const readonly = (address: Address): AccountMeta => ({ address, signer: false, writable: false });
export const writable = (address: Address): AccountMeta => ({ address, signer: false, writable: true });
export const signer = (address: Address): AccountMeta => ({ address, signer: true, writable: true });

const PACKET_BYTES = 1_232;

/** Reads wire bytes, and says whether every signature is good. */
export function readTransaction(bytes: Buffer, accounts: AccountSource): { transaction: Transaction; signed: boolean } {
  if (bytes.length > PACKET_BYTES) throw new Error(`too large: ${bytes.length} bytes (max: ${PACKET_BYTES})`);
  const { message, signatures } = VersionedTransaction.deserialize(bytes);
  if (message.version !== 0 && message.version !== "legacy") throw new Error("has an unsupported version");
  const lookups = message.addressTableLookups.map((lookup) => ({
    ...lookup,
    accountKey: lookup.accountKey.toBase58(),
  }));
  const tables = lookups.map(({ accountKey }) => readLookupTable(accountKey, accounts.get(accountKey)));
  const loaded = message.getAccountKeys({ addressLookupTableAccounts: tables }).keySegments().flat();
  const keys = loaded.map((key, index) => ({
    address: key.toBase58(),
    signer: message.isAccountSigner(index),
    writable: message.isAccountWritable(index),
  }));
  const keyAt = (index: number): AccountMeta => {
    const key = keys[index];
    if (!key) throw new Error("failed to sanitize accounts offsets correctly");
    return key;
  };
  if (!keyAt(0).signer) throw new Error("has no fee payer");

  const signedBytes = bytes.subarray(1 + 64 * signatures.length);
  const signed = signatures.every((signature, index) => {
    const x = Buffer.from(bs58.decode(keyAt(index).address)).toString("base64url");
    const key = createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" });
    return verify(null, signedBytes, key, signature);
  });
  const transaction: Transaction = {
    signatures: signatures.map((signature) => bs58.encode(signature)) as Transaction["signatures"],
    version: message.version,
    blockhash: message.recentBlockhash,
    keys: keys as Transaction["keys"],
    lookups,
    instructions: message.compiledInstructions.map(({ programIdIndex, accountKeyIndexes, data }) => ({
      program: keyAt(programIdIndex).address,
      accounts: accountKeyIndexes.map(keyAt),
      data: Buffer.from(data),
    })),
    external: true,
  };
  return { transaction, signed };
}

/** A made-up trader's transaction. It runs through the same programs, with signatures that nobody checks. */
export function assemble(
  payer: Address,
  instructions: Instruction[],
  blockhash: string,
  inventSignature: () => string,
): Transaction {
  const merged = new Map<Address, AccountMeta>([[payer, signer(payer)]]);
  for (const meta of instructions.flatMap(({ program, accounts }) => [...accounts, readonly(program)])) {
    const known = merged.get(meta.address) ?? meta;
    merged.set(meta.address, {
      address: meta.address,
      signer: known.signer || meta.signer,
      writable: known.writable || meta.writable,
    });
  }
  const rank = (meta: AccountMeta): number => (meta.signer ? 0 : 2) + (meta.writable ? 0 : 1);
  const keys = [...merged.values()].sort((a, b) => rank(a) - rank(b));
  return {
    signatures: keys.filter((key) => key.signer).map(inventSignature) as Transaction["signatures"],
    version: 0,
    blockhash,
    keys: keys as Transaction["keys"],
    instructions,
    external: false,
  };
}
