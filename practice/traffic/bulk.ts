import type { TransactionRecord } from "../chain/record";
import type { Random } from "../random";

/** What a logs notification holds besides the logs and the error. */
const ENVELOPE_BYTES = 235;
const FILLER = "Program log: Simulated. This line stands for what mainnet's programs log.";
const SIGNATURE_LENGTH = 88;

/** The net's programs log far less than the real ones, so lines are added until the notification has this size. */
export function padLogs({ meta }: TransactionRecord, notificationBytes: number): void {
  const missing = notificationBytes - ENVELOPE_BYTES - JSON.stringify([meta.err, meta.logMessages]).length;
  const lines = Math.max(0, Math.round(missing / `"${FILLER}",`.length));
  meta.logMessages = meta.logMessages.toSpliced(1, 0, ...Array<string>(lines).fill(FILLER));
}

/** Decodes to 64 bytes, as a signature must, and is far quicker to make than one that is random throughout. */
export const quickSignature = (random: Random): string => `3${random.base58(16)}`.padEnd(SIGNATURE_LENGTH, "x");

/** A whole number whose mean is `mean`. */
export const countAround = (random: Random, mean: number): number => Math.floor(mean + random.fraction());
