import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { COMMAND } from "../base/command-name";
import { Backups } from "./backups";
import { Damaged, isDamaged, isInUse, migrationsIn, NewerRelease, requireSound, withFile } from "./closed-database";

/** Starting empty beside backups would hide the loss, and the daily backup would then replace the good ones. */
class Lost extends Damaged {}

function holdsData(path: string): boolean {
  // SQLite deletes the log beside an empty file, so such a file is not even read.
  if (!statSync(path, { throwIfNoEntry: false })?.size) return false;
  return withFile(path, "ro", (query) => {
    if (migrationsIn(query).length === 0) return false;
    // The full check takes six times as long, and no stop fires until the server has started. Backups get that one.
    requireSound(query, "quick_check");
    return true;
  });
}

/** Throws if the database must not be used. It only reads, so a file that is refused keeps every byte. */
export function checkBeforeOpening(path: string): void {
  try {
    if (!holdsData(path) && new Backups(dirname(path)).restorable().length > 0)
      throw new Lost("it is empty or missing, though it has backups");
  } catch (error) {
    // Anything else, such as a journal that must first be rolled back, is for the real opening to mend or report.
    if (error instanceof NewerRelease || isInUse(error) || isDamaged(error)) throw error;
  }
}

function isSound(path: string): boolean {
  try {
    withFile(path, "ro", requireSound);
    return true;
  } catch {
    return false;
  }
}

/** What to do about a damaged database, as sentences with a space before them. Empty for any other error. */
export function restoreAdvice(path: string, error: unknown): string {
  if (!isDamaged(error)) return "";
  const backups = new Backups(dirname(path));
  const newest = backups.restorable().find((backup) => isSound(backup.path));
  const flag = basename(dirname(path)) === "practice" ? " --practice" : "";
  const restore = newest
    ? ` Restore the newest sound backup with: ${COMMAND} restore ${basename(newest.path)}${flag}`
    : ` There is no sound backup beside it. If you have one elsewhere, run: ${COMMAND} restore FILE${flag}`;
  return (error instanceof Lost ? ` To start empty, move ${backups.folder} away.` : "") + restore;
}
