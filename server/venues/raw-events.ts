import type { Address } from "../../protocol/solana/address";
import type { ChainInstruction } from "../chain/encoding/transaction";
import type { RawEvent } from "./venue";

export interface ProgramEvent extends RawEvent {
  program: Address;
}

const SELF_CALL_TAG = Buffer.from("e445a52e51cb9a1d", "hex");
const DATA_LINE = "Program data: ";
export const CALL_LINE = /^Program (\w{32,44}) (invoke|success|failed)/;

export const LOG_TRUNCATED = "Log truncated";

interface LogLine {
  program: Address;
  instruction: ChainInstruction | undefined;
  /** What follows the prefix. */
  text: string;
}

/**
 * Follows the invoke stack, because programs share discriminators and any program can log any bytes. Given the
 * transaction's instructions, it also pairs each line with the one that wrote it.
 */
function linesByProgram(
  logs: readonly string[],
  prefix: string,
  instructions: readonly ChainInstruction[] = [],
): LogLine[] {
  const lines: LogLine[] = [];
  const stack: Omit<LogLine, "text">[] = [];
  let next = 0;
  for (const line of logs) {
    if (line === LOG_TRUNCATED) break;
    if (line.startsWith(prefix)) {
      const caller = stack.at(-1);
      if (caller)
        lines.push({ program: caller.program, instruction: caller.instruction, text: line.slice(prefix.length) });
      continue;
    }
    const call = CALL_LINE.exec(line);
    const program = call?.[1];
    if (program === undefined) continue;
    if (call?.[2] !== "invoke") {
      stack.pop();
      continue;
    }
    // Signature-checking programs run without logging, so their instructions are passed over.
    while (next < instructions.length && instructions[next]?.program !== program) next++;
    stack.push({ program, instruction: instructions[next++] });
  }
  return lines;
}

export function eventsInLogs(
  logs: readonly string[],
  wanted: (program: Address) => boolean,
  instructions: readonly ChainInstruction[] = [],
): ProgramEvent[] {
  return linesByProgram(logs, DATA_LINE, instructions)
    .filter(({ program }) => wanted(program))
    .map(({ program, instruction, text }) => ({ program, instruction, data: Buffer.from(text, "base64") }));
}

/** Events that a program sent to itself as instructions. Unlike logs, these are never cut short. */
export function eventsInSelfCalls(
  instructions: readonly ChainInstruction[],
  wanted: (program: Address) => boolean,
): ProgramEvent[] {
  const events: ProgramEvent[] = [];
  const callers: ChainInstruction[] = [];
  for (const instruction of instructions) {
    const { program, depth } = instruction;
    if (!wanted(program)) continue;
    if (depth === 1 || !instruction.data.subarray(0, 8).equals(SELF_CALL_TAG)) {
      callers.push(instruction);
      continue;
    }
    const caller = callers.findLast(
      (candidate) => candidate.program === program && (depth === null || candidate.depth === depth - 1),
    );
    if (caller) events.push({ program, instruction: caller, data: instruction.data.subarray(8) });
  }
  return events;
}
