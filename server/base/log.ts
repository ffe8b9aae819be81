import { type DestinationStream, type Logger, pino } from "pino";
import { messageOf, Refusal } from "../../protocol/base/errors";
import { DatabaseLost } from "./database-lost";
import { lineRedactor } from "./redaction";

export type Log = Logger;

/** Each line is redacted after it is serialised, so no way of logging can bypass the redaction. */
export function createLog(level: string, destination: DestinationStream = process.stderr, secrets: string[] = []): Log {
  const redact = lineRedactor(secrets);
  const options = { level, base: null, timestamp: pino.stdTimeFunctions.isoTime };
  return pino(options, { write: (line) => destination.write(redact(line)) });
}

/** For work that nobody waits on, and that will be tried again: a failure is logged and goes no further. */
export async function attempt(log: Log, what: string, work: Promise<unknown>): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (error instanceof Refusal) log.debug({ cause: messageOf(error) }, `could not ${what}`);
    // Interrupted by a shutdown or an outage, which is logged elsewhere.
    else if (error instanceof DatabaseLost) log.warn({ cause: error.message }, `could not ${what}`);
    else log.error({ err: error }, `could not ${what}`);
  }
}
