import { existsSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { Backups, copyDatabase } from "./backups";
import { hasTable, isInUse, type Query, requireSound, withFile } from "./closed-database";
import { RESTORED } from "./restore-mark";

export interface Restored {
  /** Where the database that was in place is now. */
  keptAt: string | undefined;
  /** Their keys are only in the database that was replaced. */
  walletsLeftOut: string[];
  restingCancelled: number;
}

const COMPANIONS = ["-wal", "-journal"];

/** Those with a key, which leaves out paper wallets. */
const walletsIn = (query: Query): string[] =>
  query<{ address: string }>("select address from file.wallets where deleted_at is null and sealed_key != ''").map(
    ({ address }) => address,
  );

/** A resting order may have filled since the backup, and would then trade a second time. */
function cancelResting(query: Query): number {
  if (!hasTable(query, "resting_orders")) return 0;
  const { length } = query("select id from file.resting_orders where status = 'waiting'");
  query("update file.resting_orders set status = 'cancelled', note = ? where status = 'waiting'", RESTORED);
  return length;
}

/** A crawl may have run on since the backup, and would then spend its limit a second time, unasked. */
function endCrawl(query: Query): void {
  if (!hasTable(query, "crawls")) return;
  query(
    `update file.crawls set state = 'stopped', reason = ?, wait_until = null,
       spent_cents = spent_cents + held_cents, held_cents = 0, held_for = null
     where state in ('running', 'paused')`,
    RESTORED,
  );
}

function presentWallets(path: string): string[] {
  try {
    return existsSync(path) ? withFile(path, "ro", walletsIn) : [];
  } catch (error) {
    if (isInUse(error)) throw error;
    // The old database may be unreadable, since damage is the usual reason to restore.
    return [];
  }
}

function setAside(path: string, now: number): string | undefined {
  const keptAt = new Backups(dirname(path)).pathFor("replaced", now);
  const found = ["", ...COMPANIONS].filter((suffix) => existsSync(path + suffix));
  for (const suffix of found) renameSync(path + suffix, keptAt + suffix);
  return found.includes("") ? keptAt : undefined;
}

/** The database is untouched until a checked copy of the backup is ready. The backup itself is never changed. */
export async function restoreDatabase(backup: string, path: string, now: number): Promise<Restored> {
  const ready = `${path}.restoring`;
  try {
    await copyDatabase(ready, (copy) =>
      withFile(backup, "ro", (query) => {
        requireSound(query);
        query("vacuum file into ?", copy);
      }),
    );
    const [wallets, restingCancelled] = withFile(ready, "rw", (query) => {
      endCrawl(query);
      return [walletsIn(query), cancelResting(query)] as const;
    });
    const walletsLeftOut = presentWallets(path).filter((address) => !wallets.includes(address));
    const keptAt = setAside(path, now);
    renameSync(ready, path);
    return { keptAt, walletsLeftOut, restingCancelled };
  } finally {
    rmSync(ready, { force: true });
  }
}
