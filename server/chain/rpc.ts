import { z } from "zod";
import type { Address } from "../../protocol/address";
import { Refusal } from "../../protocol/errors";
import { inChunks } from "../queues";
import type { RpcTransport } from "./nodes";
import { type ChainTransaction, parseTransaction } from "./transaction";

export type { RpcTransport };

export const COMMITMENT = "confirmed";
export const ACCOUNT_OPTIONS = { commitment: COMMITMENT, encoding: "base64" };
export const MOST_ACCOUNTS_PER_CALL = 100;
const MOST_SIGNATURES_PER_CALL = 256;

export const accountSchema = z
  .object({ lamports: z.number(), owner: z.string(), data: z.tuple([z.string(), z.literal("base64")]) })
  .nullable()
  // A subscription reports a closed account as one with no lamports.
  .transform((account) =>
    account?.lamports
      ? { lamports: BigInt(account.lamports), owner: account.owner, data: Buffer.from(account.data[0], "base64") }
      : null,
  );
export type ChainAccount = NonNullable<z.infer<typeof accountSchema>>;
export const keyedAccountSchema = z.object({ pubkey: z.string(), account: accountSchema });
export type KeyedAccount = z.infer<typeof keyedAccountSchema>;

export interface AtSlot<Value> {
  slot: number;
  value: Value;
}

export function atSlot<Value>(schema: z.ZodType<Value>): z.ZodType<AtSlot<Value>> {
  return z
    .object({ context: z.object({ slot: z.number() }), value: schema })
    .transform((reply) => ({ slot: reply.context.slot, value: reply.value }));
}

const statusSchema = z.object({ slot: z.number(), confirmationStatus: z.string().nullish() }).nullable();
export type SignatureStatus = z.infer<typeof statusSchema>;

const replies = {
  accounts: atSlot(z.array(accountSchema)),
  keyedAccounts: atSlot(z.array(keyedAccountSchema)),
  blockhash: atSlot(z.object({ blockhash: z.string(), lastValidBlockHeight: z.number() })),
  block: z.object({ blockhash: z.string(), blockHeight: z.number() }),
  statuses: atSlot(z.array(statusSchema)),
  epoch: z.object({ absoluteSlot: z.number(), blockHeight: z.number() }),
  signatures: z.array(z.object({ signature: z.string(), slot: z.number(), err: z.unknown() })),
};

/** The calls that Mintwire makes to a Solana node, with their replies checked. */
export class Rpc {
  constructor(
    private readonly transport: RpcTransport,
    private readonly nodes: readonly RpcTransport[] = [transport],
  ) {}

  /** One client for each node behind this one. */
  eachNode(): Rpc[] {
    return this.nodes.map((node) => new Rpc(node));
  }

  async call<Reply>(method: string, params: unknown[], schema: z.ZodType<Reply>): Promise<Reply> {
    const reply = schema.safeParse(await this.transport(method, params));
    if (!reply.success) throw new Refusal("chain.unavailable", `The Solana node's reply to ${method} made no sense.`);
    return reply.data;
  }

  /** All as of one slot. */
  accounts(addresses: readonly Address[]): Promise<AtSlot<(ChainAccount | null)[]>> {
    return this.call("getMultipleAccounts", [addresses, ACCOUNT_OPTIONS], replies.accounts);
  }

  async account(address: Address): Promise<ChainAccount | null> {
    return (await this.accounts([address])).value[0] ?? null;
  }

  tokenAccounts(owner: Address, programId: Address): Promise<AtSlot<KeyedAccount[]>> {
    return this.call("getTokenAccountsByOwner", [owner, { programId }, ACCOUNT_OPTIONS], replies.keyedAccounts);
  }

  async rentFor(size: number): Promise<bigint> {
    return BigInt(await this.call("getMinimumBalanceForRentExemption", [size], z.number()));
  }

  latestBlockhash(): Promise<z.infer<typeof replies.blockhash>> {
    return this.call("getLatestBlockhash", [{ commitment: COMMITMENT }], replies.blockhash);
  }

  blockHeader(slot: number): Promise<z.infer<typeof replies.block>> {
    const options = {
      commitment: COMMITMENT,
      transactionDetails: "none",
      rewards: false,
      maxSupportedTransactionVersion: 1,
    };
    return this.call("getBlock", [slot, options], replies.block);
  }

  /** The node gets one try; sending again is the caller's job. */
  async send(base64: string): Promise<void> {
    await this.transport("sendTransaction", [base64, { encoding: "base64", skipPreflight: true, maxRetries: 0 }]);
  }

  async recentStatuses(signatures: string[]): Promise<SignatureStatus[]> {
    const ask = (chunk: string[]): Promise<AtSlot<SignatureStatus[]>> =>
      this.call("getSignatureStatuses", [chunk], replies.statuses);
    return (await Promise.all(inChunks(signatures, MOST_SIGNATURES_PER_CALL).map(ask))).flatMap(({ value }) => value);
  }

  async historicStatus(signature: string): Promise<AtSlot<SignatureStatus>> {
    const params = [[signature], { searchTransactionHistory: true }];
    const { slot, value } = await this.call("getSignatureStatuses", params, atSlot(z.tuple([statusSchema])));
    return { slot, value: value[0] };
  }

  finalized(): Promise<{ absoluteSlot: number; blockHeight: number }> {
    return this.call("getEpochInfo", [{ commitment: "finalized" }], replies.epoch);
  }

  async transaction(signature: string, commitment = COMMITMENT): Promise<ChainTransaction | null> {
    const options = { commitment, encoding: "json", maxSupportedTransactionVersion: 1 };
    const result = await this.transport("getTransaction", [signature, options]);
    return result === null ? null : parseTransaction(result);
  }

  /** Newest first. */
  signaturesFor(address: Address, limit: number): Promise<z.infer<typeof replies.signatures>> {
    return this.call("getSignaturesForAddress", [address, { limit, commitment: COMMITMENT }], replies.signatures);
  }
}
