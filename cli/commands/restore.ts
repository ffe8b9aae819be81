import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { COMMAND } from "../../server/base/command-name";
import { Backups } from "../../server/store/backups";
import { describeDatabaseError, withFile } from "../../server/store/closed-database";
import { type Restored, restoreDatabase } from "../../server/store/restore";
import { masterKeyFile } from "../data/data-folder";
import { type Installation, installationIn } from "../data/installation";
import { findMasterKey, opensWith } from "../data/stored-key";

async function restore(file: string, { dataFolder, databasePath, masterKey }: Installation): Promise<Restored> {
  const backup = [file, join(new Backups(dataFolder).folder, file)].find((path) => existsSync(path));
  if (backup === undefined) throw new Error("there is no such file");
  if (statSync(backup).isDirectory()) throw new Error("it is a folder");
  const key = findMasterKey(masterKey, dataFolder);
  if (!key) throw new Error(`first put its master key in ${masterKeyFile(dataFolder)}, or in MASTER_KEY`);
  if (!withFile(backup, "ro", (query) => opensWith(key, query)))
    throw new Error("it was encrypted with another master key");
  return restoreDatabase(backup, databasePath, Date.now());
}

export async function run(args: string[]): Promise<void> {
  const installation = installationIn(args, true);
  const [file, ...extra] = installation.positionals;
  if (file === undefined || extra.length > 0) throw new Error(`Use: ${COMMAND} restore FILE [--practice].`);
  const { keptAt, walletsLeftOut, restingCancelled } = await restore(file, installation).catch((error: unknown) => {
    const cause = describeDatabaseError(error).replace(/\.$/, "");
    throw new Error(`${file} was not restored to ${installation.databasePath}: ${cause}.`, { cause: error });
  });
  console.log(`Restored ${installation.databasePath}`);
  if (keptAt) console.log(`The database that it replaced is kept as ${keptAt}`);
  if (walletsLeftOut.length > 0)
    console.log(`Do not delete that file. It alone has the keys of these wallets: ${walletsLeftOut.join(", ")}`);
  if (restingCancelled > 0)
    console.log(`${restingCancelled} resting order(s) were cancelled, since they may have filled after the backup.`);
}
