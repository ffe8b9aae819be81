import { type DestinationStream, type Logger, pino } from "pino";
import { messageOf, Refusal } from "../protocol/errors";

export type Log = Logger;

export function createLog(level: string, destination: DestinationStream = pino.destination(2)): Log {
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}

/** For work that nobody waits on, and that will be tried again: a failure is logged and goes no further. */
export async function attempt(log: Log, what: string, work: Promise<unknown>): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (error instanceof Refusal) log.debug({ cause: messageOf(error) }, `could not ${what}`);
    else log.error({ err: error }, `could not ${what}`);
  }
}
