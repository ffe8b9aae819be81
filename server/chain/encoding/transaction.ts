import { fromBase58 } from "@exodus/bytes/base58.js";
import { VersionedTransaction } from "@solana/web3.js";
import bs58 from "bs58";
import { z } from "zod";
import { describeIssues } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";

export interface ChainInstruction {
  program: Address;
  accounts: Address[];
  data: Buffer;
  /** 1 for a top-level instruction. Null where an old node did not record it. */
  depth: number | null;
}

interface TokenBalance {
  account: Address;
  mint: Address;
  owner: Address | undefined;
  amount: bigint;
  decimals: number;
}

/** A confirmed transaction, the same whichever encoding it came in. */
export interface ChainTransaction {
  signature: string;
  slot: number;
  signers: Address[];
  /** Null when it succeeded. */
  fault: unknown;
  fee: bigint;
  /** Top-level and inner instructions, in the order that they ran. */
  instructions: ChainInstruction[];
  logs: string[];
  lamports: Map<Address, { before: bigint; after: bigint }>;
  tokensBefore: TokenBalance[];
  tokensAfter: TokenBalance[];
}

const key = z.union([z.number(), z.string()]);
const instructionSchema = z.object({
  programIdIndex: z.number().optional(),
  programId: z.string().optional(),
  // These are missing from an instruction that the node has parsed.
  accounts: z.array(key).default([]),
  data: z.union([z.string(), z.instanceof(Uint8Array)]).default(""),
  stackHeight: z.number().nullish(),
});
const tokenBalancesSchema = z
  .array(
    z.object({
      accountIndex: z.number(),
      mint: z.string(),
      owner: z.string().optional(),
      uiTokenAmount: z.object({ amount: z.string().regex(/^\d+$/), decimals: z.number() }),
    }),
  )
  .nullish();
const bodySchema = z.object({
  signatures: z.array(z.string()).min(1),
  message: z.object({
    accountKeys: z.array(z.union([z.string(), z.object({ pubkey: z.string() })])),
    instructions: z.array(instructionSchema),
  }),
});
const wholeNumber = z.number().refine(Number.isInteger, "must be a whole number");
const resultSchema = z.object({
  slot: z.number().default(0),
  transaction: z.union([z.tuple([z.string(), z.literal("base64")]), bodySchema]),
  meta: z.object({
    err: z.unknown().default(null),
    fee: wholeNumber,
    preBalances: z.array(wholeNumber),
    postBalances: z.array(wholeNumber),
    preTokenBalances: tokenBalancesSchema,
    postTokenBalances: tokenBalancesSchema,
    logMessages: z.array(z.string()).nullish(),
    innerInstructions: z.array(z.object({ index: z.number(), instructions: z.array(instructionSchema) })).nullish(),
    loadedAddresses: z.object({ writable: z.array(z.string()), readonly: z.array(z.string()) }).nullish(),
  }),
});

function bodyFromWire(base64: string): z.infer<typeof bodySchema> {
  const { signatures, message } = VersionedTransaction.deserialize(Buffer.from(base64, "base64"));
  return {
    signatures: signatures.map((signature) => bs58.encode(signature)),
    message: {
      accountKeys: message.staticAccountKeys.map((accountKey) => accountKey.toBase58()),
      instructions: message.compiledInstructions.map(({ programIdIndex, accountKeyIndexes, data }) => ({
        programIdIndex,
        accounts: accountKeyIndexes,
        data: new Uint8Array(data),
      })),
    },
  };
}

/** Reads the result of `getTransaction` in the json, jsonParsed or base64 encoding. */
export function parseTransaction(result: unknown): ChainTransaction {
  const parsed = resultSchema.safeParse(result);
  if (!parsed.success) throw new Error(`This is not a getTransaction result (${describeIssues(parsed.error.issues)}).`);
  const { slot, transaction, meta } = parsed.data;
  const { signatures, message } = Array.isArray(transaction) ? bodyFromWire(transaction[0]) : transaction;

  const keys = message.accountKeys.map((entry) => (typeof entry === "string" ? entry : entry.pubkey));
  // jsonParsed lists the looked-up addresses already.
  if (keys.length < meta.preBalances.length && meta.loadedAddresses) {
    keys.push(...meta.loadedAddresses.writable, ...meta.loadedAddresses.readonly);
  }
  const addressOf = (reference: number | string | undefined): Address => {
    const address = typeof reference === "number" ? keys[reference] : reference;
    if (address === undefined) throw new Error("The transaction names an account that it does not list.");
    return address;
  };
  const toInstruction = (raw: z.infer<typeof instructionSchema>, depth: number | null): ChainInstruction => {
    let data: Buffer | undefined;
    return {
      program: addressOf(raw.programId ?? raw.programIdIndex),
      accounts: raw.accounts.map(addressOf),
      depth,
      // Base58 takes quadratic time, and most instructions are never looked at.
      get data() {
        return (data ??= Buffer.from(typeof raw.data === "string" ? fromBase58(raw.data) : raw.data));
      },
    };
  };
  const toBalances = (balances: z.infer<typeof tokenBalancesSchema>): TokenBalance[] =>
    (balances ?? []).map(({ accountIndex, mint, owner, uiTokenAmount: { amount, decimals } }) => ({
      account: addressOf(accountIndex),
      mint,
      owner,
      amount: BigInt(amount),
      decimals,
    }));

  return {
    signature: signatures[0] ?? "",
    slot,
    signers: keys.slice(0, signatures.length),
    fault: meta.err,
    fee: BigInt(meta.fee),
    logs: meta.logMessages ?? [],
    instructions: message.instructions.flatMap((outer, index) => [
      toInstruction(outer, 1),
      ...(meta.innerInstructions ?? [])
        .filter((group) => group.index === index)
        .flatMap((group) => group.instructions.map((inner) => toInstruction(inner, inner.stackHeight ?? null))),
    ]),
    lamports: new Map(
      keys.map((address, index) => [
        address,
        { before: BigInt(meta.preBalances[index] ?? 0), after: BigInt(meta.postBalances[index] ?? 0) },
      ]),
    ),
    tokensBefore: toBalances(meta.preTokenBalances),
    tokensAfter: toBalances(meta.postTokenBalances),
  };
}
