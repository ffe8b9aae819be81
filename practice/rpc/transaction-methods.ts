import bs58 from "bs58";
import { z } from "zod";
import { messageOf } from "../../protocol/base/errors";
import { addressSchema } from "../../protocol/solana/schemas";
import { namedAddress } from "../chain/addresses";
import { type Chain, FINALITY_SLOTS } from "../chain/chain";
import { readTransaction, type Transaction } from "../chain/message";
import type { TransactionRecord } from "../chain/record";
import { transferSol } from "../programs/system";
import { encodeAccount, encodeRecord, type Options, optionsSchema, RpcError } from "./encoding";
import { inContext, method, type RpcMethod, slotAt } from "./method";

const FAUCET = namedAddress("faucet");
const MOST_AIRDROP_LAMPORTS = 1e15;
/** A node answers from its status cache for about this long; older signatures need a history search. */
const STATUS_CACHE_SLOTS = 300;

export function readWire(chain: Chain, text: string, { encoding }: Options, checkSignatures = true): Transaction {
  let read: ReturnType<typeof readTransaction>;
  try {
    read = readTransaction(encoding === "base64" ? Buffer.from(text, "base64") : Buffer.from(bs58.decode(text)), chain);
  } catch (error) {
    throw new RpcError(-32602, `invalid transaction: ${messageOf(error)}`);
  }
  if (checkSignatures && !read.signed) throw new RpcError(-32003, "Transaction signature verification failure");
  return read.transaction;
}

function simulate(
  chain: Chain,
  transaction: Transaction,
  options: Options,
): { err: unknown } & Record<string, unknown> {
  if (!options.replaceRecentBlockhash && !chain.acceptsBlockhash(transaction.blockhash)) {
    return { err: "BlockhashNotFound", logs: [], accounts: null, unitsConsumed: 0 };
  }
  if (chain.record(transaction.signatures[0])) return { err: "AlreadyProcessed", logs: [], unitsConsumed: 0 };
  const { fault, logs, units, draft } = chain.simulate(transaction);
  const accounts = options.accounts?.addresses.map((address) => encodeAccount(chain, draft.get(address), {}));
  return { err: fault, logs, unitsConsumed: units, accounts: accounts ?? null };
}

function statusOf(chain: Chain, { slot, meta: { err } }: TransactionRecord): object {
  const age = chain.slot - slot;
  const finalized = age >= FINALITY_SLOTS;
  return {
    slot,
    err,
    confirmations: finalized ? null : age,
    confirmationStatus: finalized ? "finalized" : "confirmed",
  };
}

export const transactionMethods: Record<string, RpcMethod> = {
  sendTransaction: method([z.string(), optionsSchema], (chain, text, options) => {
    const transaction = readWire(chain, text, options);
    const preflight = options.skipPreflight ? undefined : simulate(chain, transaction, {});
    if (preflight?.err) {
      throw new RpcError(-32002, `Transaction simulation failed: ${JSON.stringify(preflight.err)}`, preflight);
    }
    chain.submit(transaction);
    return transaction.signatures[0];
  }),

  simulateTransaction: method([z.string(), optionsSchema], (chain, text, options) =>
    inContext(chain, simulate(chain, readWire(chain, text, options, options.sigVerify ?? false), options)),
  ),

  requestAirdrop: method([addressSchema, z.number().int().min(1).max(MOST_AIRDROP_LAMPORTS)], (chain, to, amount) => {
    chain.fund(FAUCET, BigInt(amount) + 10_000_000n);
    const { fault, signature } = chain.perform(FAUCET, [transferSol(FAUCET, to, BigInt(amount))]);
    if (fault) throw new RpcError(-32603, `The airdrop failed: ${JSON.stringify(fault)}`);
    chain.produceBlock();
    return signature;
  }),

  getSignatureStatuses: method([z.array(z.string()).max(256), optionsSchema], (chain, signatures, options) => {
    const oldest = options.searchTransactionHistory ? 0 : chain.slot - STATUS_CACHE_SLOTS;
    const records = signatures.map((signature) => chain.record(signature));
    return inContext(
      chain,
      records.map((record) => (record && record.slot >= oldest ? statusOf(chain, record) : null)),
    );
  }),

  getTransaction: method([z.string(), optionsSchema], (chain, signature, options) => {
    const record = chain.record(signature);
    return record && record.slot <= slotAt(chain, options) ? encodeRecord(record, options) : null;
  }),

  getSignaturesForAddress: method([addressSchema, optionsSchema], (chain, address, options) => {
    const records = chain.recordsMentioning(address).filter(({ slot }) => slot <= slotAt(chain, options));
    const place = (signature: unknown): number => records.findIndex((at) => at.transaction.signatures[0] === signature);
    const end = place(options.until);
    return records
      .slice(place(options.before) + 1, end < 0 ? undefined : end)
      .slice(0, options.limit ?? 1_000)
      .map((record) => ({
        signature: record.transaction.signatures[0],
        blockTime: record.blockTime,
        memo: null,
        ...statusOf(chain, record),
      }));
  }),
};
