import { LRUCache } from "lru-cache";
import { z } from "zod";
import { obtain } from "../../protocol/base/obtain";
import type { Address } from "../../protocol/solana/address";
import { inChunks } from "../base/queues";
import { type ChainTransaction, parseTransaction } from "./encoding/transaction";
import { senseless, TooManyAccounts } from "./nodes/node-error";
import type { SendHint } from "./nodes/send-queue";

export interface CallHint extends SendHint {
  /** Whether a result has the right shape. If not, another node may be asked. */
  fits?: (result: unknown) => boolean;
}

/** Returns a JSON-RPC call's result, or throws a `chain.unavailable` refusal. It may ignore the hint. */
export type RpcTransport = (method: string, params: unknown[], hint?: CallHint) => Promise<unknown>;

/** What callers ask for. The transports put `SOLANA_COMMITMENT` in its place. */
export const COMMITMENT = "confirmed";
export const ACCOUNT_OPTIONS = { commitment: COMMITMENT, encoding: "base64" };
/** On a node with no lower limit of its own. */
export const MOST_ACCOUNTS_PER_CALL = 100;

export const accountSchema = z
  .object({
    lamports: z.number().min(0).refine(Number.isInteger),
    owner: z.string(),
    data: z.tuple([z.string(), z.literal("base64")]),
  })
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

/**
 * Null for a transaction that succeeded. The field is required, so that a reply without it is not taken for a success.
 */
export const faultSchema = z.union([z.null(), z.string(), z.record(z.string(), z.unknown())]);

const blockhashSchema = z.string().regex(/^[1-9A-HJ-NP-Za-km-z]{32,44}$/);

const transactionSchema = z.unknown().transform((result, context) => {
  try {
    return result === null ? null : parseTransaction(result);
  } catch {
    context.addIssue("not a transaction");
    return z.NEVER;
  }
});

const replies = {
  keyedAccounts: atSlot(z.array(keyedAccountSchema)),
  blockhash: atSlot(z.object({ blockhash: blockhashSchema, lastValidBlockHeight: z.number() })),
  block: z.object({ blockhash: blockhashSchema, blockHeight: z.number() }),
  epoch: z.object({ absoluteSlot: z.number(), blockHeight: z.number() }),
  signatures: z.array(z.object({ signature: z.string(), slot: z.number(), err: faultSchema })),
};

/** Cached by the number of accounts, because a schema is slow to build. */
const accountsSchemas = new LRUCache<number, z.ZodType<Reading>>({ max: MOST_ACCOUNTS_PER_CALL });

interface AccountGroup {
  addresses: readonly Address[];
}
type Reading = AtSlot<(ChainAccount | null)[]>;

/** Packs groups into calls, in order. One that is too big for any call is left alone in its own. */
export function inCalls<Group extends AccountGroup>(groups: readonly Group[], mostAccounts: number): Group[][] {
  const calls: Group[][] = [];
  let room = -1;
  for (const group of groups) {
    if (group.addresses.length > room) {
      calls.push([]);
      room = mostAccounts;
    }
    calls.at(-1)?.push(group);
    room -= group.addresses.length;
  }
  return calls;
}

/** Waits for all of the work, and only then fails if any of it did. */
async function allOf(work: Promise<void>[]): Promise<void> {
  const failure = (await Promise.allSettled(work)).find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}

/** The calls that Mintwire makes to a Solana node, with their replies checked. */
export class Rpc {
  constructor(
    private readonly transport: RpcTransport,
    private readonly nodes: readonly RpcTransport[] = [transport],
    /**
     * The node's known limit on accounts per call. Without it, each large read must first be refused (by `Nodes`, at no
     * cost).
     */
    private readonly accountLimit = (): number => MOST_ACCOUNTS_PER_CALL,
  ) {}

  get mostAccountsPerCall(): number {
    return this.accountLimit();
  }

  /** One client for each node behind this one. */
  eachNode(): Rpc[] {
    return this.nodes.map((node) => new Rpc(node));
  }

  async call<Reply>(method: string, params: unknown[], schema: z.ZodType<Reply>): Promise<Reply> {
    const parsed = new Map<unknown, z.ZodSafeParseResult<Reply>>();
    const parse = (result: unknown): z.ZodSafeParseResult<Reply> => {
      const reply = parsed.get(result) ?? schema.safeParse(result);
      parsed.set(result, reply);
      return reply;
    };
    const reply = parse(await this.transport(method, params, { fits: (result) => parse(result).success }));
    if (!reply.success) throw senseless(method);
    return reply.data;
  }

  /**
   * Reads any number of accounts. They share one slot if they fit in one call; otherwise `slot` is the oldest call's.
   */
  async accounts(addresses: readonly Address[], most = this.mostAccountsPerCall): Promise<Reading> {
    if (addresses.length > most) {
      const parts = await Promise.all(inChunks(addresses, most).map((chunk) => this.accounts(chunk, most)));
      return { slot: Math.min(...parts.map(({ slot }) => slot)), value: parts.flatMap(({ value }) => value) };
    }
    return this.inOneCall(addresses, (limit) => this.accounts(addresses, limit));
  }

  /** Reads many groups in few calls, each group in one call if it fits, and hands each over as it comes. */
  accountGroups<Group extends AccountGroup>(
    groups: readonly Group[],
    take: (group: Group, reading: Reading) => void,
    most = this.mostAccountsPerCall,
  ): Promise<void> {
    const read = async (together: Group[]): Promise<void> => {
      const addresses = together.flatMap((group) => group.addresses);
      const reading = await (together.length === 1
        ? this.accounts(addresses, most)
        : this.inOneCall(addresses, (limit) => this.accountGroups(together, take, limit)));
      if (!reading) return;
      const handOver = (group: Group): Promise<void> =>
        new Promise((done) =>
          done(take(group, { ...reading, value: reading.value.splice(0, group.addresses.length) })),
        );
      await allOf(together.map(handOver));
    };
    return allOf(inCalls(groups, most).map(read));
  }

  async account(address: Address): Promise<ChainAccount | null> {
    return (await this.accounts([address])).value[0] ?? null;
  }

  tokenAccounts(owner: Address, programId: Address): Promise<AtSlot<KeyedAccount[]>> {
    return this.call("getTokenAccountsByOwner", [owner, { programId }, ACCOUNT_OPTIONS], replies.keyedAccounts);
  }

  async rentFor(size: number): Promise<bigint> {
    return BigInt(await this.call("getMinimumBalanceForRentExemption", [size], z.number().int().positive()));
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
  async send(base64: string, hint?: SendHint): Promise<void> {
    const options = { encoding: "base64", skipPreflight: true, maxRetries: 0 };
    await this.transport("sendTransaction", [base64, options], hint);
  }

  finalized(): Promise<{ absoluteSlot: number; blockHeight: number }> {
    return this.call("getEpochInfo", [{ commitment: "finalized" }], replies.epoch);
  }

  async transaction(signature: string, commitment = COMMITMENT): Promise<ChainTransaction | null> {
    const options = { commitment, encoding: "json", maxSupportedTransactionVersion: 1 };
    return this.call("getTransaction", [signature, options], transactionSchema);
  }

  /** Newest first. */
  signaturesFor(address: Address, limit: number): Promise<z.infer<typeof replies.signatures>> {
    return this.call("getSignaturesForAddress", [address, { limit, commitment: COMMITMENT }], replies.signatures);
  }

  private async inOneCall<Split>(
    addresses: readonly Address[],
    split: (limit: number) => Promise<Split>,
  ): Promise<Reading | Split> {
    // Check the length, so that a short list is not mistaken for closed accounts.
    const whole = obtain(accountsSchemas, addresses.length, () =>
      atSlot(z.array(accountSchema).length(addresses.length)),
    );
    try {
      return await this.call("getMultipleAccounts", [addresses, ACCOUNT_OPTIONS], whole);
    } catch (error) {
      if (error instanceof TooManyAccounts && error.most && error.most < addresses.length) return split(error.most);
      throw error;
    }
  }
}
