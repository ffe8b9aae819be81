import { existsSync } from "node:fs";
import { hasTable, type Query } from "../../server/store/closed-database";
import { subkey } from "../../server/wallets/vault";
import { masterKeyFile, parseMasterKey } from "./data-folder";
import { readTextFile } from "./text-files";

/** The master key as it is now. Unlike a server's start, this never makes one. */
export function findMasterKey(setting: string | undefined, dataFolder: string): Buffer | undefined {
  if (setting !== undefined) return parseMasterKey(setting, "MASTER_KEY");
  const path = masterKeyFile(dataFolder);
  return existsSync(path) ? parseMasterKey(readTextFile(path), path) : undefined;
}

/** The test that `checkMasterKey` makes, on a database that is not open. */
export function opensWith(masterKey: Buffer, query: Query): boolean {
  if (!hasTable(query, "installation")) return true;
  const stored = query<{ value: string }>("select value from file.installation where name = 'master key fingerprint'");
  return stored.every(({ value }) => value === subkey(masterKey, "fingerprint").toString("base64"));
}
