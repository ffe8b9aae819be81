import { parseArgs } from "node:util";
import { readEnvironment } from "../settings/environment";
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
  const options = { live: { type: "boolean" }, practice: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals });
  if (values.live && values.practice) throw new Error("Choose --live or --practice, not both.");
  const environment = readEnvironment();
  if (!values.practice && environment.DATABASE_URL !== undefined)
    throw new Error("DATABASE_URL is set, so the data is in PostgreSQL. Use pg_dump and pg_restore.");
  const dataFolder = dataFolderOf(environment, values.practice ? "practice" : "live");
  const masterKey = values.practice ? undefined : environment.MASTER_KEY;
  return { dataFolder, databasePath: databaseFile(dataFolder), masterKey, positionals };
}
