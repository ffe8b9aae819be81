import { z } from "zod";
import { BLOCKHASH_LIFE_SLOTS, type Chain } from "../chain/chain";
import { namedAddress } from "../chain/addresses";
import { accountMethods } from "./account-methods";
import { optionsSchema, RpcError } from "./encoding";
import { inContext, method, type RpcMethod, slotAt } from "./method";
import { transactionMethods } from "./transaction-methods";

const SLOTS_IN_EPOCH = 432_000;

const ledgerMethods: Record<string, RpcMethod> = {
  getHealth: () => "ok",
  getVersion: () => ({ "solana-core": "practice", "feature-set": 0 }),
  getGenesisHash: () => namedAddress("practice net"),
  getSlot: method([optionsSchema], slotAt),
  getBlockHeight: method([optionsSchema], slotAt),

  getEpochInfo: method([optionsSchema], (chain, options) => {
    const slot = slotAt(chain, options);
    const epoch = { epoch: Math.floor(slot / SLOTS_IN_EPOCH), slotIndex: slot % SLOTS_IN_EPOCH };
    return { ...epoch, slotsInEpoch: SLOTS_IN_EPOCH, absoluteSlot: slot, blockHeight: slot };
  }),

  getLatestBlockhash: method([optionsSchema], (chain, options) => {
    const slot = slotAt(chain, options);
    const value = { blockhash: chain.blockhashAt(slot), lastValidBlockHeight: slot + BLOCKHASH_LIFE_SLOTS };
    return { context: { slot }, value };
  }),

  getBlock: method([z.number().int()], (chain, slot) => {
    if (slot < 0 || slot > chain.slot) throw new RpcError(-32004, `Block not available for slot ${slot}`);
    const parent = { parentSlot: slot - 1, previousBlockhash: chain.blockhashAt(slot - 1) };
    return { blockhash: chain.blockhashAt(slot), blockHeight: slot, blockTime: null, ...parent };
  }),

  isBlockhashValid: method([z.string()], (chain, blockhash) => inContext(chain, chain.acceptsBlockhash(blockhash))),

  // Made-up traders pay no priority fee, so the figures follow a fixed wave.
  getRecentPrioritizationFees: (chain) =>
    Array.from({ length: 150 }, (_, age) => chain.slot - age).map((slot) => ({
      slot,
      prioritizationFee: Math.max(0, Math.round(200_000 + 300_000 * Math.sin(slot / 7))),
    })),
};

const methods = new Map(Object.entries({ ...ledgerMethods, ...accountMethods, ...transactionMethods }));

export function callRpc(chain: Chain, name: string, params: unknown[]): unknown {
  const found = methods.get(name);
  if (!found) throw new RpcError(-32601, "Method not found");
  return found(chain, params);
}
