import { Message, MessageV0, VersionedTransaction } from "@solana/web3.js";
import bs58 from "bs58";
import { z } from "zod";
import { addressSchema } from "../../protocol/solana/schemas";
import type { Account } from "../chain/accounts";
import { keyOf } from "../chain/addresses";
import type { Chain } from "../chain/chain";
import { countLoaded } from "../chain/lookup-tables";
import { tokenAmount, type TransactionRecord, withBase58Data } from "../chain/record";
import { decimalsOf, readTokenAccount } from "../programs/token-layouts";

export class RpcError extends Error {
  /** Of the HTTP reply. A node itself always answers 200; a provider in front of it may not. */
  status = 200;

  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
  }
}

/** The largest u64, as near as JSON's numbers come. */
const RENT_EXEMPT_EPOCH = 2 ** 64;

const filterSchema = z.object({
  dataSize: z.number().optional(),
  memcmp: z.object({ offset: z.number(), bytes: z.string(), encoding: z.string().optional() }).optional(),
});

/** Every option that any method reads. */
export const optionsSchema = z
  .object({
    commitment: z.enum(["processed", "confirmed", "finalized"]),
    encoding: z.string(),
    dataSlice: z.object({ offset: z.number(), length: z.number() }),
    filters: z.array(filterSchema).max(4, "Too many filters provided; max 4"),
    withContext: z.boolean(),
    skipPreflight: z.boolean(),
    sigVerify: z.boolean(),
    replaceRecentBlockhash: z.boolean(),
    accounts: z.object({ addresses: z.array(addressSchema) }),
    searchTransactionHistory: z.boolean(),
    maxSupportedTransactionVersion: z.number(),
    limit: z.number().min(1).max(1_000),
    before: z.string().nullable(),
    until: z.string().nullable(),
  })
  .partial()
  .nullish()
  .transform((options) => options ?? {});
export type Options = z.infer<typeof optionsSchema>;

export function accountFilter({ filters = [] }: Options): (account: Account) => boolean {
  const tests = filters.map(({ dataSize, memcmp }) => {
    if (!memcmp) return (data: Buffer) => data.length === dataSize;
    const bytes = memcmp.encoding === "base64" ? Buffer.from(memcmp.bytes, "base64") : bs58.decode(memcmp.bytes);
    return (data: Buffer) => data.subarray(memcmp.offset, memcmp.offset + bytes.length).equals(bytes);
  });
  return ({ data }) => tests.every((test) => test(data));
}

function accountData(chain: Chain, account: Account, { encoding, dataSlice }: Options): unknown {
  const token = encoding === "jsonParsed" && readTokenAccount(account);
  if (token) {
    const { mint, owner, amount, frozen } = token;
    const info = { mint, owner, state: frozen ? "frozen" : "initialized" };
    const parsed = { type: "account", info: { ...info, tokenAmount: tokenAmount(amount, decimalsOf(chain, mint)) } };
    return { program: "spl-token", space: account.data.length, parsed };
  }
  const bytes = dataSlice ? account.data.subarray(dataSlice.offset, dataSlice.offset + dataSlice.length) : account.data;
  return encoding === "base58" ? [bs58.encode(bytes), "base58"] : [bytes.toString("base64"), "base64"];
}

export function encodeAccount(chain: Chain, account: Account | undefined, options: Options): object | null {
  if (!account) return null;
  const { lamports, owner, data } = account;
  const fixed = { executable: false, rentEpoch: RENT_EXEMPT_EPOCH, space: data.length };
  return { lamports: Number(lamports), owner, data: accountData(chain, account, options), ...fixed };
}

function wireBytes(
  { version, transaction: { message, signatures } }: TransactionRecord,
  accountKeys: string[],
): Uint8Array {
  const compiled =
    version === "legacy"
      ? new Message({ ...message, instructions: message.instructions.map(withBase58Data) })
      : new MessageV0({
          ...message,
          staticAccountKeys: accountKeys.map(keyOf),
          addressTableLookups: (message.addressTableLookups ?? []).map((lookup) => ({
            ...lookup,
            accountKey: keyOf(lookup.accountKey),
          })),
          compiledInstructions: message.instructions.map(({ programIdIndex, accounts, data }) => ({
            programIdIndex,
            accountKeyIndexes: accounts,
            data: Buffer.from(data, "base64"),
          })),
        });
  return new VersionedTransaction(
    compiled,
    signatures.map((signature) => bs58.decode(signature)),
  ).serialize();
}

export function encodeRecord(record: TransactionRecord, { encoding = "json", ...options }: Options): object {
  if (record.version === 0 && options.maxSupportedTransactionVersion === undefined) {
    throw new RpcError(-32015, "Transaction version (0) is not supported by the requesting client.");
  }
  if (encoding !== "json" && encoding !== "base64") throw new RpcError(-32602, "Use the json or base64 encoding.");
  const { meta, transaction } = record;
  const { accountKeys: allKeys, addressTableLookups = [], ...rest } = transaction.message;
  const loaded = countLoaded(addressTableLookups);
  const accountKeys = allKeys.slice(0, allKeys.length - loaded.writable - loaded.readonly);
  const lookedUp = allKeys.slice(accountKeys.length);
  const message = {
    ...rest,
    accountKeys,
    ...(record.version === 0 ? { addressTableLookups } : {}),
    instructions: transaction.message.instructions.map(withBase58Data),
  };
  return {
    ...record,
    transaction:
      encoding === "json"
        ? { ...transaction, message }
        : [Buffer.from(wireBytes(record, accountKeys)).toString("base64"), "base64"],
    meta: {
      ...meta,
      status: meta.err ? { Err: meta.err } : { Ok: null },
      loadedAddresses: { writable: lookedUp.slice(0, loaded.writable), readonly: lookedUp.slice(loaded.writable) },
      innerInstructions: meta.innerInstructions.map(({ index, instructions }) => ({
        index,
        instructions: instructions.map(withBase58Data),
      })),
    },
  };
}
