import { LRUCache } from "lru-cache";
import type { Clock } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { SYSTEM_PROGRAM } from "../../protocol/solana/programs";
import { JUPITER_PROGRAM, standInProgram } from "../jupiter/program";
import { genesisAccounts, programs } from "../programs";
import type { Random } from "../random";
import type { Account, AccountSource } from "./accounts";
import { namedAddress } from "./addresses";
import type { Program } from "./call";
import { History } from "./history";
import { assemble, type Instruction, type Transaction } from "./message";
import { toRecord, type TransactionRecord } from "./record";
import { execute, type Moment, type Outcome } from "./runtime";

export const SLOT_MS = 200;
export const FINALITY_SLOTS = 32;
export const BLOCKHASH_LIFE_SLOTS = 150;
const FIRST_SLOT = 1_000;
const MARKET_RECORDS_KEPT = 12_000;

export interface Block {
  slot: number;
  records: TransactionRecord[];
  /** The records of transactions that were sent from outside. */
  external: TransactionRecord[];
  changed: Map<Address, Account | undefined>;
}

export interface SavedChain {
  slot: number;
  accounts: Map<Address, Account>;
  external: TransactionRecord[];
}

/** A ledger with no forks and no skipped slots, so a block's height is its slot. */
export class Chain implements AccountSource {
  readonly produced = new Signal<Block>();
  readonly accounts: Map<Address, Account>;
  readonly programs = new Map<Address, Program>([...programs, [JUPITER_PROGRAM, standInProgram]]);
  /** The accounts that a client is subscribed to, one entry for each subscription. */
  readonly subscribed = new Set<{ address: Address }>();
  slot: number;

  private readonly external = new History();
  private readonly market: History;
  private readonly slotOfBlockhash = new LRUCache<string, number>({ max: BLOCKHASH_LIFE_SLOTS + 1 });
  private readonly waiting = new Map<string, Transaction>();
  private block: Block;
  private blockTimeMs: number | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly random: Random,
    saved?: SavedChain,
    marketRecordsKept = MARKET_RECORDS_KEPT,
  ) {
    this.market = new History(marketRecordsKept);
    this.slot = saved?.slot ?? FIRST_SLOT;
    this.accounts = saved?.accounts ?? new Map<Address, Account>();
    this.block = this.emptyBlock();
    for (const record of saved?.external ?? []) this.external.add(record);
    for (const [address, account] of genesisAccounts()) if (!this.accounts.has(address)) this.put(address, account);
    for (let slot = this.slot - BLOCKHASH_LIFE_SLOTS; slot <= this.slot; slot++) {
      this.slotOfBlockhash.set(this.blockhashAt(slot), slot);
    }
  }

  get(address: Address): Account | undefined {
    return this.accounts.get(address);
  }

  /** Writes an account with no transaction, as an oracle or a test's set-up does. */
  put(address: Address, account: Account | undefined): void {
    if (account) this.accounts.set(address, account);
    else this.accounts.delete(address);
    this.block.changed.set(address, account);
  }

  fund(address: Address, amount: bigint): void {
    const account = this.get(address) ?? { lamports: 0n, owner: SYSTEM_PROGRAM, data: Buffer.alloc(0) };
    this.put(address, { ...account, lamports: account.lamports + amount });
  }

  blockhashAt(slot: number): string {
    return namedAddress(`block ${slot}`);
  }

  /** Whether the next block would still take a transaction with this blockhash. */
  acceptsBlockhash(blockhash: string): boolean {
    return (this.slotOfBlockhash.peek(blockhash) ?? -Infinity) + BLOCKHASH_LIFE_SLOTS > this.slot;
  }

  record(signature: string): TransactionRecord | undefined {
    const record = this.external.get(signature) ?? this.market.get(signature);
    return record && record.slot <= this.slot ? record : undefined;
  }

  /** Newest first. */
  recordsMentioning(address: Address): TransactionRecord[] {
    // Within a block, transactions from outside run last.
    const records = [...this.market.mentioning(address), ...this.external.mentioning(address)];
    return records
      .filter(({ slot }) => slot <= this.slot)
      .reverse()
      .sort((a, b) => b.slot - a.slot);
  }

  /** The records of the transactions that the work adds to the block that is being built. */
  recordsOf(work: () => unknown): TransactionRecord[] {
    const { records } = this.block;
    const before = records.length;
    work();
    return records.slice(before);
  }

  /** Adds a copy of a record to the block that is being built. Nothing runs, so no account changes. */
  addCopy(model: TransactionRecord, signature: string, { inHistory = true } = {}): void {
    const { slot, unixTime: blockTime } = this.moment();
    const { message } = model.transaction;
    const record: TransactionRecord = { ...model, slot, blockTime, transaction: { signatures: [signature], message } };
    if (inHistory) this.market.add(record);
    this.block.records.push(record);
  }

  /** Queues a transaction for the next block. Like a real node, it does not report one that it drops. */
  submit(transaction: Transaction): void {
    this.waiting.set(transaction.signatures[0], transaction);
  }

  /** Runs a made-up trader's transaction at once, in the block that is being built. */
  perform(payer: Address, instructions: Instruction[]): Outcome & { signature: string } {
    const transaction = assemble(payer, instructions, this.blockhashAt(this.slot), () => this.random.base58(64));
    return { ...this.include(transaction), signature: transaction.signatures[0] };
  }

  /** What a transaction would do to the given accounts. Nothing is kept. */
  simulate(transaction: Transaction, accounts: AccountSource = this): Outcome {
    return execute(this.programs, accounts, transaction, this.moment());
  }

  /** Dates blocks in the past while the work runs, to give a new net its history. */
  backdated(timeMs: number, work: () => void): void {
    this.blockTimeMs = timeMs;
    work();
    this.blockTimeMs = undefined;
  }

  get isBackdated(): boolean {
    return this.blockTimeMs !== undefined;
  }

  now(): number {
    return this.blockTimeMs ?? this.clock.now();
  }

  produceBlock(): void {
    for (const [signature, transaction] of this.waiting) {
      if (!this.external.get(signature) && this.acceptsBlockhash(transaction.blockhash)) this.include(transaction);
    }
    this.waiting.clear();
    const block = this.block;
    this.slot = block.slot;
    this.slotOfBlockhash.set(this.blockhashAt(this.slot), this.slot);
    this.block = this.emptyBlock();
    this.produced.emit(block);
  }

  private include(transaction: Transaction): Outcome {
    const outcome = this.simulate(transaction);
    if (!outcome.landed) return outcome;
    const record = toRecord(transaction, outcome, this, this.moment());
    for (const [address, account] of outcome.draft.changes) this.put(address, account);
    (transaction.external ? this.external : this.market).add(record);
    this.block.records.push(record);
    if (transaction.external) this.block.external.push(record);
    return outcome;
  }

  private moment(): Moment {
    return { slot: this.slot + 1, unixTime: Math.floor(this.now() / 1_000) };
  }

  private emptyBlock(): Block {
    return { slot: this.slot + 1, records: [], external: [], changed: new Map() };
  }
}
