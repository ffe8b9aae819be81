import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { systemClock } from "../../protocol/base/clock";
import { copyDatabase, type Progress } from "../../server/store/copy";
import { openDatabase } from "../../server/store/database";
import { LeaseClient } from "../../server/store/lease";
import { dataFolderOf } from "../data/data-folder";
import { readEnvironment } from "../settings/environment";
import { readClusterSettings } from "../wiring/cluster-settings";

const PROGRESS_MS = 1_000;

/** Prints progress once a second, and when a step ends. */
function progressLines(): (progress: Progress) => void {
  let shownAt = Date.now();
  return ({ table, step, rows, of }) => {
    if (rows < of && Date.now() - shownAt < PROGRESS_MS) return;
    shownAt = Date.now();
    console.log(`${table}: ${step} ${rows} of ${of}`);
  };
}

export async function run(args: string[]): Promise<void> {
  parseArgs({ args, options: { live: { type: "boolean" } } });
  const environment = readEnvironment();
  const { DATABASE_URL } = readClusterSettings(environment);
  if (!DATABASE_URL) throw new Error("Set DATABASE_URL to the empty PostgreSQL database to copy into.");
  const path = join(dataFolderOf(environment, "live"), "mintwire.db");
  if (!existsSync(path)) throw new Error(`There is no database at ${path}. Set DATA_DIR to the installation's folder.`);

  const source = await openDatabase(path);
  let candidate: LeaseClient | undefined;
  try {
    candidate = await LeaseClient.connect(DATABASE_URL, systemClock);
    const term = await candidate.claim();
    if (!term) throw new Error("An engine is using the PostgreSQL database. Copy into a new database.");
    const rows = await copyDatabase(source, term.db, progressLines()).finally(() => term.end());
    console.log(`Copied and verified ${rows} rows. Start Mintwire with this DATABASE_URL and the same master key.`);
    console.log(`Do not start it on ${path} again: two installations would each fire the same exits.`);
  } finally {
    candidate?.connection.close();
    await source.destroy();
  }
}
