import type { Address } from "../../protocol/solana/address";
import type { ChainTransaction } from "../chain/encoding/transaction";
import { venueOfProgram } from ".";
import { DEFAULT_LABELS } from "./labels";
import { CALL_LINE, eventsInLogs, eventsInSelfCalls, LOG_TRUNCATED, type ProgramEvent } from "./raw-events";
import type { DecodeContext, MarketEvent } from "./venue";

const isVenue = (program: Address): boolean => venueOfProgram(program) !== undefined;
const tellsAllInLogs = (program: Address): boolean => venueOfProgram(program)?.tradesInLogs === true;

const DISCRIMINATOR_BYTES = 8;

/** Whether these logs hold all of the transaction's market events, so that it need not be fetched. */
export function logsHoldAllEvents(logs: readonly string[]): boolean {
  const hidesEvents = (line: string): boolean =>
    line === LOG_TRUNCATED || venueOfProgram(CALL_LINE.exec(line)?.[1] ?? "")?.tradesInLogs === false;
  return !logs.some(hidesEvents);
}

/** Turns transactions and logs into market events. */
export class EventDecoder {
  /** Events that were too damaged to read. */
  skipped = 0;

  constructor(
    private readonly mintsOf: DecodeContext["mintsOf"] = () => undefined,
    private readonly labels = DEFAULT_LABELS,
  ) {}

  /** Some programs emit every event twice, so one program's events come from one source only. */
  fromTransaction(transaction: ChainTransaction): MarketEvent[] {
    const { fault, instructions, logs } = transaction;
    if (fault !== null) return [];
    const calls = instructions
      .filter(({ program }) => venueOfProgram(program)?.decodesInstructions)
      .map((instruction) => ({ program: instruction.program, instruction, data: instruction.data }));
    const selfCalls = eventsInSelfCalls(instructions, isVenue);
    const onlyLogs = (program: Address): boolean => isVenue(program) && !selfCalls.some((at) => at.program === program);
    const place = ({ instruction }: ProgramEvent): number => (instruction ? instructions.indexOf(instruction) : 0);
    const events = [...calls, ...selfCalls, ...eventsInLogs(logs, onlyLogs, instructions)];
    return this.decode(
      events.sort((a, b) => place(a) - place(b)),
      transaction,
    );
  }

  fromLogs(logs: readonly string[]): MarketEvent[] {
    return this.decode(eventsInLogs(logs, tellsAllInLogs));
  }

  private decode(events: ProgramEvent[], transaction?: ChainTransaction): MarketEvent[] {
    const context: DecodeContext = { mintsOf: this.mintsOf, labels: this.labels, transaction, events, earlier: [] };
    for (const event of events) {
      try {
        if (event.data.length < DISCRIMINATOR_BYTES) throw new RangeError("The event ends inside its name");
        const decoded = venueOfProgram(event.program)?.decode(event, context);
        if (decoded) context.earlier.push(decoded);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        this.skipped++;
      }
    }
    return context.earlier;
  }
}
