import { z } from "zod";
import type { ErrorCode } from "../../protocol/base/errors";
import { SYSTEM_PROGRAM, TOKEN_PROGRAMS } from "../../protocol/solana/programs";
import type { ChainInstruction, ChainTransaction } from "../chain/encoding/transaction";
import { venueOfProgram } from ".";
import { JUPITER_PROGRAM, JUPITER_SLIPPAGE_ERROR } from "./jupiter/swap-instruction";
import { type ProgramFault, SLIPPAGE_FAULT } from "./venue";

const TOO_LITTLE_SOL = "The wallet had too little SOL.";
const TOKEN_ERRORS: Partial<Record<number, string>> = {
  1: "The wallet held fewer tokens than the order needed.",
  11: "The token account was not empty.",
  17: "The coin's issuer has frozen this account.",
};
const RUNTIME_ERRORS: Partial<Record<string, string>> = {
  ComputationalBudgetExceeded: "The transaction ran out of compute units.",
  ProgramFailedToComplete: "The program stopped before it finished, most likely out of compute units.",
  InsufficientFunds: TOO_LITTLE_SOL,
  InsufficientFundsForRent: "The transaction would have left an account below the rent minimum.",
};
const ACCOUNT_NOT_INITIALISED = 3_012;

const faultSchema = z.union([
  z
    .object({ InstructionError: z.tuple([z.number(), z.object({ Custom: z.number() })]) })
    .transform(({ InstructionError: [position, { Custom }] }) => ({ position, code: Custom })),
  z
    .object({ InstructionError: z.tuple([z.number(), z.string()]) })
    .transform(({ InstructionError }) => InstructionError[1]),
  z.record(z.string(), z.unknown()).transform((fault) => Object.keys(fault).join()),
  z.string(),
]);

function programFault(program: string, code: number): ProgramFault {
  const fromVenue = venueOfProgram(program)?.errors[code];
  if (fromVenue) return fromVenue;
  if (program === JUPITER_PROGRAM && code === JUPITER_SLIPPAGE_ERROR) return SLIPPAGE_FAULT;
  if (program === SYSTEM_PROGRAM && code === 1) return { text: TOO_LITTLE_SOL };
  if (code === ACCOUNT_NOT_INITIALISED) return { text: "An account that the order needed does not exist." };
  const text = TOKEN_PROGRAMS.includes(program) ? TOKEN_ERRORS[code] : undefined;
  return { text: text ?? `The program ${program} rejected the transaction with error ${code}.` };
}

/** Why a transaction failed, in words. */
export function explainFault({
  fault,
  logs,
  instructions,
}: Pick<ChainTransaction, "fault" | "logs"> & { instructions: Pick<ChainInstruction, "program" | "depth">[] }): {
  error: string;
  code: ErrorCode;
} {
  const parsed = faultSchema.safeParse(fault).data ?? "an unknown error";
  if (typeof parsed === "string") {
    return {
      error: RUNTIME_ERRORS[parsed] ?? `The chain rejected the transaction: ${parsed}.`,
      code: "order.reverted",
    };
  }
  // An error code belongs to the innermost program that failed, which only the logs name.
  const innermost = logs.map((line) => /^Program (\w+) failed/.exec(line)?.[1]).find(Boolean);
  const outermost = instructions.filter(({ depth }) => depth === 1)[parsed.position]?.program;
  const { text, slippage } = programFault(innermost ?? outermost ?? "", parsed.code);
  return { error: text, code: slippage ? "order.priceMoved" : "order.reverted" };
}
