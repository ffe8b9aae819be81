import {
  ComputeBudgetProgram,
  type Connection,
  Keypair,
  PublicKey,
  type TransactionInstruction,
  TransactionMessage,
  VersionedTransaction,
} from "@solana/web3.js";
import bs58 from "bs58";
import fc from "fast-check";
import { expect } from "vitest";
import { wireVenues } from "../../../cli/wiring/venues";
import type { Account } from "../../../practice/chain/accounts";
import { namedAddress } from "../../../practice/chain/addresses";
import { accountFilter, optionsSchema } from "../../../practice/rpc/encoding";
import { lamports } from "../../../protocol/solana/money";
import type { Side } from "../../../protocol/trading/order";
import { Template, toWire } from "../../../server/chain/encoding/template";
import { Rpc } from "../../../server/chain/rpc";
import { AccountWatcher } from "../../../server/chain/subscriptions/account-watcher";
import { Heartbeat } from "../../../server/chain/subscriptions/heartbeat";
import type { Pool, SwapPlan } from "../../../server/venues/venue";
import { Vault } from "../../../server/wallets/vault";
import { strictLog } from "../../support/strict-log";
import { VirtualClock } from "../../support/virtual-clock";

export const SEED = 20_261_225;
export const trader = Keypair.fromSeed(Buffer.alloc(32, 9));
export const TRADER = trader.publicKey.toBase58();
const vault = new Vault(Buffer.alloc(32, 7));
const sealed = vault.seal(trader.secretKey);

export interface Ledger {
  get(address: string): Account | undefined;
  keys(): Iterable<string>;
}

/** The server's own prices over a set of accounts that stands still. Any fee is allowed. */
export function pricesOver(ledger: Ledger, { slot = 1, clock = new VirtualClock() } = {}) {
  const encoded = (address: string) => {
    const account = ledger.get(address);
    if (!account) return null;
    return {
      owner: account.owner,
      lamports: Number(account.lamports),
      data: [account.data.toString("base64"), "base64"],
    };
  };
  const rpc = new Rpc(async (method, [subject, options]) => {
    if (method === "getMultipleAccounts") return { context: { slot }, value: (subject as string[]).map(encoded) };
    const passes = accountFilter(optionsSchema.parse(options));
    return [...ledger.keys()]
      .filter((address) => ledger.get(address)?.owner === subject && passes(ledger.get(address)!))
      .map((pubkey) => ({ pubkey, account: encoded(pubkey) }));
  });
  const [silence, log] = [{ subscribe: () => () => {}, restart() {} }, strictLog()];
  const watcher = new AccountWatcher(rpc, silence, new Heartbeat(silence, clock), clock, log);
  return wireVenues({ rpc, watcher, clock, log, env: { MAX_VENUE_FEE_PERCENT: "100" } } as never).parts.prices;
}

export const poolIn = async (ledger: Ledger, mint: string, moment?: Parameters<typeof pricesOver>[1]) =>
  (await pricesOver(ledger, moment).tradable(mint)).pool;

/** As much of a connection as the SDKs' builders use. */
export function connectionTo(ledger: Ledger, clock: VirtualClock) {
  const info = async (key: PublicKey) => {
    const account = ledger.get(key.toBase58());
    return account ? { ...account, lamports: Number(account.lamports), owner: new PublicKey(account.owner) } : null;
  };
  return {
    getAccountInfo: info,
    getAccountInfoAndContext: async (key: PublicKey) => ({ context: { slot: 1 }, value: await info(key) }),
    getMultipleAccountsInfo: (keys: PublicKey[]) => Promise.all(keys.map(info)),
    getSlot: async () => 1,
    getBlockTime: async () => Math.floor(clock.now() / 1_000),
  } as unknown as Connection;
}

export interface SwapTerms {
  amountIn: bigint;
  minOut: bigint;
  priorityFee: bigint;
  blockhash: string;
}

/** The bytes that an order sends. */
export function signSwap({ instructions, computeUnits }: SwapPlan, { blockhash, priorityFee, ...amounts }: SwapTerms) {
  const terms = { blockhash: bs58.decode(blockhash), unitLimit: computeUnits, priorityFee: lamports(priorityFee) };
  const message = new Template(TRADER, instructions).fill({ ...terms, amounts });
  return toWire(vault.sign(sealed, message), message);
}

const u64 = fc.bigInt({ min: 1n, max: 2n ** 64n - 1n });
const swapTerms = fc.record({
  amountIn: u64,
  minOut: u64,
  priorityFee: fc.bigInt({ min: 0n, max: 100_000_000n }),
  blockhash: fc.nat().map((serial) => namedAddress(`block ${serial}`)),
});

/** Holds our signed bytes against a transaction that web3.js compiles and signs from someone else's instructions. */
export async function expectSameBytes(
  pool: Pool,
  side: Side,
  reference: (terms: SwapTerms, plan: SwapPlan) => Promise<TransactionInstruction[]>,
) {
  const plan = await pool.plan(side, TRADER);
  const property = fc.asyncProperty(swapTerms, async (terms) => {
    const budget = [
      ComputeBudgetProgram.setComputeUnitLimit({ units: plan.computeUnits }),
      ComputeBudgetProgram.setComputeUnitPrice({
        microLamports: (terms.priorityFee * 1_000_000n) / BigInt(plan.computeUnits),
      }),
    ];
    const instructions = [...budget, ...(await reference(terms, plan))];
    const message = new TransactionMessage({
      payerKey: trader.publicKey,
      recentBlockhash: terms.blockhash,
      instructions,
    });
    const theirs = new VersionedTransaction(message.compileToV0Message());
    theirs.sign([trader]);
    expect(signSwap(plan, terms).toString("hex")).toBe(Buffer.from(theirs.serialize()).toString("hex"));
  });
  await fc.assert(property, { seed: SEED, numRuns: 4, endOnFailure: true });
}

/** Every order of magnitude up to `most` is about as likely. */
export const anyScale = (most: bigint, least = 1n) =>
  fc
    .tuple(fc.bigInt({ min: 0n, max: most - least }), fc.nat(String(most - least).length - 1))
    .map(([amount, digitsLost]) => least + amount / 10n ** BigInt(digitsLost));
