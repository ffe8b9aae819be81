import { parseArgs } from "node:util";
import { readEnvironment } from "../settings/environment";
import { chosenMode, MODE_FLAGS } from "../settings/mode-flags";
import { databaseFile, dataFolderOf } from "./data-folder";

export interface Installation {
  dataFolder: string;
  databasePath: string;
  /** The setting, if there is one. */
  masterKey: string | undefined;
  positionals: string[];
}

/** The SQLite data that a command's flags name: the live data, unless it says `--practice`. */
export function installationIn(args: string[], allowPositionals = false): Installation {
  const { values, positionals } = parseArgs({ args, options: MODE_FLAGS, allowPositionals });
  const mode = chosenMode(values) ?? "live";
  const environment = readEnvironment();
  if (mode === "live" && environment.DATABASE_URL !== undefined)
    throw new Error("DATABASE_URL is set, so the data is in PostgreSQL. Use pg_dump and pg_restore.");
  const dataFolder = dataFolderOf(environment, mode);
  const masterKey = mode === "practice" ? undefined : environment.MASTER_KEY;
  return { dataFolder, databasePath: databaseFile(dataFolder), masterKey, positionals };
}
