import type { Address } from "../../protocol/solana/address";
import { SYSTEM_PROGRAM } from "../../protocol/solana/programs";
import { type Account, type AccountSource, type Draft, rentFor } from "./accounts";
import type { AccountMeta, Instruction } from "./message";

export type InstructionFault = string | { Custom: number };

export class ProgramError extends Error {
  constructor(readonly fault: InstructionFault) {
    super(typeof fault === "string" ? fault : `custom program error: 0x${fault.Custom.toString(16)}`);
  }
}

export type Program = (call: Call) => void;

/** What the instructions of one transaction share. */
export interface Run {
  readonly draft: Draft;
  readonly keys: ReadonlyMap<Address, AccountMeta>;
  readonly slot: number;
  readonly unixTime: number;
  log(line: string): void;
  consume(units: number): void;
  invoke(instruction: Instruction, depth: number): void;
}

const NO_DATA = Buffer.alloc(0);
const SYSTEM_ERROR = { accountInUse: 0, insufficientLamports: 1 };

/** One program's view of the chain while it handles one instruction. */
export class Call implements AccountSource {
  constructor(
    readonly run: Run,
    readonly instruction: Instruction,
    readonly depth: number,
  ) {}

  address(position: number): Address {
    const meta = this.instruction.accounts[position];
    if (!meta) throw new ProgramError("NotEnoughAccountKeys");
    return meta.address;
  }

  isSigner(address: Address): boolean {
    return this.instruction.accounts.some((meta) => meta.address === address && meta.signer);
  }

  requireSigner(address: Address): void {
    if (!this.isSigner(address)) throw new ProgramError("MissingRequiredSignature");
  }

  get(address: Address): Account | undefined {
    if (!this.run.keys.has(address)) throw new ProgramError("MissingAccount");
    return this.run.draft.get(address);
  }

  set(address: Address, account: Account | undefined): void {
    if (!this.run.keys.get(address)?.writable) throw new ProgramError("ReadonlyDataModified");
    this.run.draft.set(address, account);
  }

  setData(address: Address, data: Buffer): void {
    const account = this.get(address);
    if (!account) throw new ProgramError("UninitializedAccount");
    this.set(address, { ...account, data });
  }

  moveLamports(from: Address, to: Address, amount: bigint): void {
    if (amount === 0n) return;
    const source = this.get(from);
    if (!source || source.lamports < amount) {
      this.run.log(`Transfer: insufficient lamports ${source?.lamports ?? 0n}, need ${amount}`);
      throw new ProgramError({ Custom: SYSTEM_ERROR.insufficientLamports });
    }
    this.set(from, { ...source, lamports: source.lamports - amount });
    const target = this.get(to) ?? { lamports: 0n, owner: SYSTEM_PROGRAM, data: NO_DATA };
    this.set(to, { ...target, lamports: target.lamports + amount });
  }

  /** Brings an account up to the rent of the given size. */
  topUp(payer: Address, address: Address, size: number): void {
    const missing = rentFor(size) - (this.get(address)?.lamports ?? 0n);
    if (missing > 0n) this.moveLamports(payer, address, missing);
  }

  create(payer: Address, address: Address, owner: Address, data: Buffer): void {
    if (this.get(address)?.data.length) throw new ProgramError({ Custom: SYSTEM_ERROR.accountInUse });
    this.topUp(payer, address, data.length);
    this.set(address, { lamports: this.get(address)?.lamports ?? 0n, owner, data });
  }

  log(text: string): void {
    this.run.log(`Program log: ${text}`);
  }

  invoke(instruction: Instruction): void {
    this.run.invoke(instruction, this.depth + 1);
  }
}
