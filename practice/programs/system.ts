import type { Address } from "../../protocol/solana/address";
import { SYSTEM_PROGRAM } from "../../protocol/solana/programs";
import { type Call, ProgramError } from "../chain/call";
import { type Instruction, signer, writable } from "../chain/message";

const TRANSFER = 2;
const UNITS = 150;

export function transferSol(from: Address, to: Address, amount: bigint): Instruction {
  const data = Buffer.alloc(12);
  data.writeUInt32LE(TRANSFER);
  data.writeBigUInt64LE(amount, 4);
  return { program: SYSTEM_PROGRAM, accounts: [signer(from), writable(to)], data };
}

export function systemProgram(call: Call): void {
  const { data } = call.instruction;
  call.run.consume(UNITS);
  if (data.readUInt32LE() !== TRANSFER) throw new ProgramError("InvalidInstructionData");
  call.requireSigner(call.address(0));
  call.moveLamports(call.address(0), call.address(1), data.readBigUInt64LE(4));
}

/** The runtime has read the budget before any instruction runs. */
export function computeBudgetProgram(call: Call): void {
  call.run.consume(UNITS);
}
