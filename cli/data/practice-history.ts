import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { listRecordings } from "../../server/research/recordings/recording-file";
import { recordingsFolder } from "./data-folder";

/**
 * Call it before the server starts, since that may record a post at once. If the practice folder is owed a simulated
 * history, it returns the task that writes one.
 *
 * A note of the history's seed and time stays in the folder until the last file is written. After an interruption, the
 * next start therefore writes the same files again.
 */
export function planHistory(
  dataFolder: string,
  seed: number,
  now: number,
): ((signal: AbortSignal) => Promise<void>) | undefined {
  const folder = recordingsFolder(dataFolder);
  const note = join(dataFolder, "unfinished-history");
  if (listRecordings(folder).length === 0) writeFileSync(note, `${seed} ${now}`, { flush: true });
  const [, notedSeed, until] = (existsSync(note) && /^(\d+) (\d{13})$/.exec(readFileSync(note, "utf8"))) || [];
  if (until === undefined) return undefined;
  return async (signal) => {
    const { recordPast } = await import("./record-past");
    await recordPast(folder, Number(notedSeed), Number(until), signal);
    if (!signal.aborted) await rm(note);
  };
}
