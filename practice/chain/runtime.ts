import type { Address } from "../../protocol/solana/address";
import { divideUp } from "../../protocol/solana/money";
import { COMPUTE_BUDGET_PROGRAM } from "../../protocol/solana/programs";
import { type AccountSource, Draft, rentFor } from "./accounts";
import { Call, type InstructionFault, type Program, ProgramError, type Run } from "./call";
import type { AccountMeta, Instruction, Transaction } from "./message";

export type TransactionFault =
  string | { InstructionError: [number, InstructionFault] } | { InsufficientFundsForRent: { account_index: number } };

export interface InnerInstruction extends Instruction {
  /** The position of the top-level instruction that led here. */
  under: number;
  depth: number;
}

export interface Outcome {
  /** False when the fee could not be paid: such a transaction never enters a block. */
  landed: boolean;
  fault: TransactionFault | null;
  fee: bigint;
  units: number;
  logs: string[];
  inner: InnerInstruction[];
  draft: Draft;
}

export interface Moment {
  slot: number;
  unixTime: number;
}

const LAMPORTS_PER_SIGNATURE = 5_000n;
const DEFAULT_UNITS_PER_INSTRUCTION = 200_000;
const MOST_UNITS = 1_400_000;
const MOST_LOG_BYTES = 10_000;

export function budgetOf({ instructions, signatures }: Transaction): { limit: number; price: bigint; fee: bigint } {
  const requests = instructions.filter(({ program }) => program === COMPUTE_BUDGET_PROGRAM).map(({ data }) => data);
  const asked = requests.find((data) => data[0] === 2 && data.length >= 5)?.readUInt32LE(1);
  const price = requests.find((data) => data[0] === 3 && data.length >= 9)?.readBigUInt64LE(1) ?? 0n;
  const limit = Math.min(MOST_UNITS, asked ?? (instructions.length - requests.length) * DEFAULT_UNITS_PER_INSTRUCTION);
  const fee = LAMPORTS_PER_SIGNATURE * BigInt(signatures.length) + divideUp(BigInt(limit) * price, 1_000_000n);
  return { limit, price, fee };
}

class TransactionRun implements Run {
  readonly keys: Map<Address, AccountMeta>;
  readonly logs: string[] = [];
  readonly inner: InnerInstruction[] = [];
  units = 0;
  position = 0;
  private logBytes = 0;

  constructor(
    private readonly programs: ReadonlyMap<Address, Program>,
    keys: AccountMeta[],
    readonly draft: Draft,
    private readonly limit: number,
    readonly slot: number,
    readonly unixTime: number,
  ) {
    this.keys = new Map(keys.map((key) => [key.address, key]));
  }

  log(line: string): void {
    if (this.logBytes > MOST_LOG_BYTES) return;
    this.logBytes += line.length;
    this.logs.push(this.logBytes > MOST_LOG_BYTES ? "Log truncated" : line);
  }

  consume(units: number): void {
    this.units += units;
    if (this.units > this.limit) throw new ProgramError("ComputationalBudgetExceeded");
  }

  invoke(instruction: Instruction, depth: number): void {
    const { program: id, accounts } = instruction;
    const program = this.programs.get(id);
    if (!program) throw new ProgramError("UnsupportedProgramId");
    if (!this.keys.has(id) || accounts.some(({ address }) => !this.keys.has(address))) {
      throw new ProgramError("MissingAccount");
    }
    if (depth > 1) this.inner.push({ ...instruction, under: this.position, depth });
    this.log(`Program ${id} invoke [${depth}]`);
    try {
      program(new Call(this, instruction, depth));
    } catch (error) {
      // Reading past the end of the data is how a handler meets a malformed instruction.
      const failure = error instanceof RangeError ? new ProgramError("InvalidInstructionData") : error;
      if (failure instanceof ProgramError) this.log(`Program ${id} failed: ${failure.message}`);
      throw failure;
    }
    this.log(`Program ${id} success`);
  }
}

function rentFault({ keys }: Transaction, draft: Draft): TransactionFault | null {
  const index = keys.findIndex(({ address }) => {
    const account = draft.changes.get(address);
    return account !== undefined && account.lamports < rentFor(account.data.length);
  });
  return index < 0 ? null : { InsufficientFundsForRent: { account_index: index } };
}

/** Runs a transaction on a draft. A failed one keeps nothing but its fee. */
export function execute(
  programs: ReadonlyMap<Address, Program>,
  accounts: AccountSource,
  transaction: Transaction,
  { slot, unixTime }: Moment,
): Outcome {
  const { limit, fee } = budgetOf(transaction);
  const draft = new Draft(accounts);
  const payerAddress = transaction.keys[0].address;
  const payer = accounts.get(payerAddress);
  const dropped = { landed: false, fee, units: 0, logs: [], inner: [], draft };
  if (!payer) return { ...dropped, fault: "AccountNotFound" };
  if (payer.lamports < fee) return { ...dropped, fault: "InsufficientFundsForFee" };
  draft.set(payerAddress, { ...payer, lamports: payer.lamports - fee });
  const unpayable = rentFault(transaction, draft);
  if (unpayable) return { ...dropped, fault: unpayable };

  const run = new TransactionRun(programs, transaction.keys, new Draft(draft), limit, slot, unixTime);
  let fault: TransactionFault | null;
  try {
    for (const [position, instruction] of transaction.instructions.entries()) {
      run.position = position;
      run.invoke(instruction, 1);
    }
    fault = rentFault(transaction, run.draft);
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    fault = { InstructionError: [run.position, error.fault] };
  }
  if (!fault) draft.absorb(run.draft);
  return { landed: true, fault, fee, units: Math.min(run.units, limit), logs: run.logs, inner: run.inner, draft };
}
