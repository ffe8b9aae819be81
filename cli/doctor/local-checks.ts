import { once } from "node:events";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { COMMAND } from "../../server/base/command-name";
import { Backups } from "../../server/store/backups";
import {
  describeDatabaseError,
  isInUse,
  migrationsIn,
  type Query,
  requireSound,
  withFile,
} from "../../server/store/closed-database";
import { megabytes } from "../../server/store/disk";
import { freeBytes, MEGABYTE } from "../../server/store/disk-reserve";
import { migrations } from "../../server/store/migrations";
import { checkBeforeOpening, restoreAdvice } from "../../server/store/start-check";
import type { Config } from "../config";
import { databaseFile, masterKeyFile } from "../data/data-folder";
import { findMasterKey, opensWith } from "../data/stored-key";
import { inOneLine } from "../settings/complaints";
import { readSettings } from "../settings/settings";
import { operationsSettingsSchema } from "../wiring/operations-settings";
import type { Check } from "./service-checks";

const IN_USE = Symbol("in use");

function read<Result>(
  dataFolder: string,
  use: (query: Query) => Result,
  checkFirst?: (path: string) => void,
): Result | typeof IN_USE {
  const path = databaseFile(dataFolder);
  try {
    checkFirst?.(path);
    return withFile(path, "ro", use);
  } catch (error) {
    if (isInUse(error)) return IN_USE;
    throw new Error(`${path} cannot be used: ${describeDatabaseError(error)}.${restoreAdvice(path, error)}`, {
      cause: error,
    });
  }
}

const hasDatabase = (dataFolder: string): boolean => existsSync(databaseFile(dataFolder));

function checkFolder(dataFolder: string): string {
  try {
    accessSync(dataFolder, constants.W_OK);
    return dataFolder;
  } catch {
    throw new Error(`This user cannot write to ${dataFolder}. Check DATA_DIR.`);
  }
}

function checkDisk({ dataFolder, env }: Config): string {
  const least = readSettings(operationsSettingsSchema, env).MIN_FREE_DISK_MB * MEGABYTE;
  const free = freeBytes(dataFolder);
  if (free < least) throw new Error(`Only ${megabytes(free)} is free, and buys need ${megabytes(least)}. Make room.`);
  return `${megabytes(free)} free`;
}

function checkDatabase(dataFolder: string): string {
  if (!hasDatabase(dataFolder) && new Backups(dataFolder).restorable().length === 0)
    return "will be made on the first run";
  const applied = read(dataFolder, (query) => (requireSound(query), migrationsIn(query).length), checkBeforeOpening);
  if (applied === IN_USE) return "is in use by a running Mintwire, so it was not read";
  return applied < Object.keys(migrations).length ? "is sound, and will be upgraded on the next start" : "is sound";
}

function checkMasterKey({ masterKey, dataFolder }: Config): string {
  const key = findMasterKey(masterKey, dataFolder);
  const file = masterKeyFile(dataFolder);
  if (!key && hasDatabase(dataFolder)) throw new Error(`MASTER_KEY is not set and ${file} is missing. Restore it.`);
  if (!key) return "will be made on the first run";
  if (masterKey === undefined && process.platform !== "win32" && statSync(file).mode & 0o077)
    throw new Error(`Other users may read ${file}. Run chmod 600 on it.`);
  const opens = hasDatabase(dataFolder) ? read(dataFolder, (query) => opensWith(key, query)) : undefined;
  if (opens === false) throw new Error("It is not the key that the database was encrypted with. Use the original.");
  return opens === true ? "opens the database" : "is well formed";
}

async function checkSharedKey({ masterKey, dataFolder, env }: Config): Promise<string> {
  const key = findMasterKey(masterKey, dataFolder);
  if (!key) throw new Error("With DATABASE_URL, set MASTER_KEY: the same on every engine.");
  const [{ Postgres }, { checkIfRecorded }] = await Promise.all([
    import("../../server/store/postgres"),
    import("../wiring/cluster-engine"),
  ]);
  // The check of PostgreSQL says why it cannot be reached.
  const connection = await Postgres.connect(env.DATABASE_URL ?? "").catch(() => undefined);
  if (!connection) return "is well formed";
  await checkIfRecorded(connection.db, key).finally(() => connection.db.destroy());
  return "fits the database";
}

function checkBackups(dataFolder: string): string {
  const [newest] = new Backups(dataFolder).restorable();
  if (!newest) return "none yet";
  try {
    withFile(newest.path, "ro", requireSound);
  } catch (error) {
    const cause = describeDatabaseError(error);
    throw new Error(`${newest.path} cannot be restored: ${cause}. Run ${COMMAND} backup.`, { cause: error });
  }
  return `the newest, of ${new Date(newest.madeAt).toISOString().slice(0, 10)}, is sound`;
}

async function checkPort({ host, port, dataFolder }: Config): Promise<string> {
  const server = createServer().listen(port, host);
  try {
    await once(server, "listening");
    return port === 0 ? "any free one" : `${port} is free`;
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    if (taken && hasDatabase(dataFolder) && read(dataFolder, () => undefined) === IN_USE)
      return `${port} is in use, and Mintwire is running`;
    throw new Error(inOneLine(error), { cause: error });
  } finally {
    server.close();
  }
}

/** Checks of this machine. None of them changes stored data. */
export function localChecks(config: Config): Check[] {
  const { dataFolder, env } = config;
  const forSqlite: Check[] = [
    ["Disk", () => checkDisk(config)],
    ["Database", () => checkDatabase(dataFolder)],
    ["Master key", () => checkMasterKey(config)],
    ["Backups", () => checkBackups(dataFolder)],
  ];
  const forPostgres: Check[] = [["Master key", () => checkSharedKey(config)]];
  return [
    ["Data folder", () => checkFolder(dataFolder)],
    ...(env.DATABASE_URL === undefined ? forSqlite : forPostgres),
    ["Port", () => checkPort(config)],
  ];
}
