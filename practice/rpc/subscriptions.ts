import { z } from "zod";
import { type Cancel, together } from "../../protocol/base/clock";
import { obtain } from "../../protocol/base/obtain";
import type { Address } from "../../protocol/solana/address";
import { addressSchema } from "../../protocol/solana/schemas";
import { SYSTEM_PROGRAM } from "../../protocol/solana/programs";
import { type Block, type Chain, FINALITY_SLOTS } from "../chain/chain";
import { accountFilter, encodeAccount, optionsSchema, RpcError } from "./encoding";
import { inContext, parseParams } from "./method";

/** Turns a block into the notifications that one subscription gets for it. */
type Watcher = (block: Block) => unknown[];

const CLOSED_ACCOUNT = { lamports: 0n, owner: SYSTEM_PROGRAM, data: Buffer.alloc(0) };
/** Agave before September 2026 takes `dataSlice` in a subscription, and sends the whole account all the same. */
const unslicedSchema = optionsSchema.transform((options) => ({ ...options, dataSlice: undefined }));
const logsFilterSchema = z.union([z.literal("all"), z.object({ mentions: z.tuple([addressSchema]) })]);

const keySets = new WeakMap<Address[], Set<Address>>();

/** Every subscription asks this of every transaction, and most of the traffic's transactions share a list of keys. */
const mentions = (keys: Address[], address: Address): boolean =>
  obtain(keySets, keys, () => new Set(keys)).has(address);

const watchers: Partial<Record<string, (chain: Chain, params: unknown[]) => Watcher>> = {
  slotSubscribe: () => (block) => [{ slot: block.slot, parent: block.slot - 1, root: block.slot - FINALITY_SLOTS }],

  accountSubscribe(chain, params) {
    const [address, options] = parseParams([addressSchema, unslicedSchema], params);
    return ({ changed }) =>
      changed.has(address)
        ? [inContext(chain, encodeAccount(chain, changed.get(address) ?? CLOSED_ACCOUNT, options))]
        : [];
  },

  programSubscribe(chain, params) {
    const [program, options] = parseParams([addressSchema, unslicedSchema], params);
    const passes = accountFilter(options);
    return ({ changed }) =>
      [...changed]
        .filter(([, account]) => account?.owner === program && passes(account))
        .map(([pubkey, account]) => inContext(chain, { pubkey, account: encodeAccount(chain, account, options) }));
  },

  logsSubscribe(chain, params) {
    const [filter] = parseParams([logsFilterSchema], params);
    return ({ records }) =>
      records
        .filter(({ transaction }) => filter === "all" || mentions(transaction.message.accountKeys, filter.mentions[0]))
        .map(({ transaction, meta }) =>
          inContext(chain, { signature: transaction.signatures[0], err: meta.err, logs: meta.logMessages }),
        );
  },

  signatureSubscribe(chain, params) {
    const [signature, { commitment = "finalized" }] = parseParams([z.string(), optionsSchema], params);
    const wait = commitment === "finalized" ? FINALITY_SLOTS : 0;
    return ({ slot }) => {
      const record = chain.record(signature);
      return record?.slot === slot - wait ? [inContext(chain, { err: record.meta.err })] : [];
    };
  },
};

export function subscribe(chain: Chain, method: string, params: unknown[], notify: (result: unknown) => void): Cancel {
  const watcher = Object.hasOwn(watchers, method) ? watchers[method]?.(chain, params) : undefined;
  if (!watcher) throw new RpcError(-32601, "Method not found");
  const entry = { address: String(params[0]) };
  if (method === "accountSubscribe") chain.subscribed.add(entry);
  return together(
    chain.produced.listen((block) => watcher(block).forEach((result) => notify(result))),
    () => void chain.subscribed.delete(entry),
  );
}
