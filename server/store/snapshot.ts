import { copyFileSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Kysely } from "kysely";
import { describeDatabaseError } from "./closed-database";
import { type Database, migrate, openFile, sqliteDialect } from "./database";
import type { Tables } from "./schema";

const LOG_HEADER_BYTES = 32;
const MOST_TRIES = 5;

const logOf = (path: string): Buffer => (existsSync(`${path}-wal`) ? readFileSync(`${path}-wal`) : Buffer.alloc(0));
const headerOf = (log: Buffer): Buffer => log.subarray(0, LOG_HEADER_BYTES);

/**
 * A page of the database changes only by being copied from the write-ahead log. So a later copy of the log mends any
 * page that changed meanwhile, unless the log has started afresh, which changes its header.
 */
function copyWhole(path: string, copy: string): void {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const before = headerOf(logOf(path));
    copyFileSync(path, copy);
    writeFileSync(`${copy}-wal`, logOf(path));
    if (before.equals(headerOf(logOf(path)))) return;
  }
  throw new Error("it changes faster than it can be copied");
}

/** Reads a private copy of a SQLite database, since a running server locks the file itself. The original keeps every byte. */
export async function withSnapshot<Result>(path: string, read: (db: Database) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "mintwire-"));
  const copy = join(folder, "snapshot.db");
  let db: Database | undefined;
  try {
    copyWhole(path, copy);
    db = new Kysely<Tables>({ dialect: sqliteDialect(openFile(copy)) });
    await migrate(db);
    return await read(db);
  } catch (error) {
    const reason = describeDatabaseError((error as Error).cause ?? error);
    throw new Error(`The database ${path} cannot be read: ${reason}.`, { cause: error });
  } finally {
    await db?.destroy();
    // Windows may hold the file until this process ends.
    await rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
}
