import { dirname } from "node:path";
import { Kysely, Migrator, sql, SqliteAdapter, type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import Libsql from "libsql";
import { LRUCache } from "lru-cache";
import { messageOf, Refusal } from "../../protocol/base/errors";
import { obtain } from "../../protocol/base/obtain";
import { Backups, type Copy } from "./backups";
import { describeDatabaseError, isFull, refuseNewerRelease } from "./closed-database";
import { freeBytes, MEGABYTE, DiskReserve } from "./disk-reserve";
import { migrations } from "./migrations";
import type { Tables } from "./schema";
import { checkBeforeOpening, restoreAdvice } from "./start-check";

export type Database = Kysely<Tables>;

const IN_MEMORY = ":memory:";
const CHECKPOINT_PAGES = { early: 500, usual: 1_000 };
const MIGRATION_BACKUPS_KEPT = 3;

/** libsql aborts the whole process on a boolean, so anything but text, a number or null is stopped here. */
function checked(parameters: readonly unknown[]): readonly unknown[] {
  for (const value of parameters) {
    if (value !== null && typeof value !== "string" && typeof value !== "number") {
      throw new TypeError(`A ${typeof value} cannot be stored; write it as text or a number`);
    }
  }
  return parameters;
}

/** A write that finds the disk full is tried again after freeing a slice of the disk reserve. */
function withRoom<Result>(file: Libsql.Database, reserve: DiskReserve | undefined, write: () => Result): Result {
  const inTransaction = file.inTransaction;
  try {
    return write();
  } catch (error) {
    if (!isFull(error)) throw error;
    // SQLite has undone the whole of a transaction, so only its caller can try again.
    if (reserve && inTransaction) reserve.owed = true;
    else if (reserve?.release()) return withRoom(file, undefined, write);
    throw new Refusal("store.full", "The server's disk is full, so this could not be stored and was not done.");
  }
}

/**
 * A checkpoint takes milliseconds. Transactions (which record fills) trigger it early, so that a new order's write
 * never has to.
 */
function withEarlyCheckpoint<Result>(file: Libsql.Database, commit: () => Result): Result {
  file.exec(`pragma wal_autocheckpoint = ${CHECKPOINT_PAGES.early}`);
  try {
    return commit();
  } finally {
    file.exec(`pragma wal_autocheckpoint = ${CHECKPOINT_PAGES.usual}`);
  }
}

function guarded(file: Libsql.Database, reserve: DiskReserve | undefined): SqliteDatabase {
  const statements = new LRUCache<string, SqliteStatement>({ max: 200 });
  const prepare = (text: string): SqliteStatement => {
    const statement = file.prepare(text);
    const reserveFor = text.startsWith("vacuum") ? undefined : reserve;
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => withRoom(file, reserveFor, () => statement.all(checked(parameters))),
      run(parameters) {
        // Rolling back what SQLite has already undone would fail, and hide the cause.
        if (text === "rollback" && !file.inTransaction) return { changes: 0, lastInsertRowid: 0 };
        if (text === "begin" && reserve?.owed) reserve.release();
        const write = (): Libsql.RunResult => withRoom(file, reserveFor, () => statement.run(checked(parameters)));
        return text === "commit" ? withEarlyCheckpoint(file, write) : write();
      },
      iterate: (parameters) => statement.iterate(checked(parameters)),
    };
  };
  return {
    prepare: (text) => obtain(statements, text, () => prepare(text)),
    close() {
      statements.clear();
      try {
        // libsql keeps the file open until its statements are collected, so the lock is given up by hand.
        file.exec("pragma journal_mode = delete; pragma locking_mode = normal; select count(*) from sqlite_master");
      } catch (error) {
        // The log then stays beside the file, and is read on the next start.
        if (!isFull(error)) throw error;
      }
      file.close();
    },
  };
}

/** Kysely would otherwise migrate SQLite outside a transaction, and a crash could leave half a schema. */
class TransactionalSqlite extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), "supportsTransactionalDdl", { value: true });
  }
}

export function openFile(path: string, reserve?: DiskReserve): Libsql.Database {
  try {
    if (path !== IN_MEMORY) checkBeforeOpening(path);
    if (reserve && freeBytes(dirname(path)) < MEGABYTE) reserve.release();
    const file = new Libsql(path);
    file.exec(`
      pragma locking_mode = exclusive;
      pragma journal_mode = wal;
      pragma synchronous = full;
      pragma foreign_keys = on;
      pragma secure_delete = on;
      begin exclusive; commit;
    `);
    return file;
  } catch (error) {
    const advice = restoreAdvice(path, error);
    throw new Error(`The database ${path} cannot be opened: ${describeDatabaseError(error)}.${advice}`, {
      cause: error,
    });
  }
}

export const sqliteDialect = (file: Libsql.Database, reserve?: DiskReserve): SqliteDialect =>
  new TransactionalSqlite({ database: guarded(file, reserve) });

export const copyOf =
  (db: Database): Copy =>
  (path) =>
    sql`vacuum into ${path}`.execute(db);

/** `beforeChange` runs if a database that has been used is about to be changed. */
export async function migrate(db: Database, beforeChange?: () => Promise<unknown>): Promise<void> {
  // A new database has no such table. The migrator meets and reports any other failure.
  const applied = await sql<{ name: string }>`select name from kysely_migration`.execute(db).then(
    ({ rows }) => rows.map(({ name }) => name),
    (): string[] => [],
  );
  try {
    refuseNewerRelease(applied);
  } catch (error) {
    throw new Error(`The database cannot be used: ${messageOf(error)}.`, { cause: error });
  }
  if (Object.keys(migrations).every((name) => applied.includes(name))) return;
  if (applied.length > 0) await beforeChange?.();
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error !== undefined) throw new Error(messageOf(error), { cause: error });
}

export async function openDatabase(path: string): Promise<Database> {
  const folder = dirname(path);
  const reserve = path === IN_MEMORY ? undefined : new DiskReserve(folder);
  const db = new Kysely<Tables>({ dialect: sqliteDialect(openFile(path, reserve), reserve) });
  try {
    await migrate(db, () => new Backups(folder).make("migration", Date.now(), copyOf(db), MIGRATION_BACKUPS_KEPT));
    return db;
  } catch (error) {
    await db.destroy();
    throw new Error(`The database ${path} could not be brought up to date: ${messageOf(error)}`, { cause: error });
  }
}

export const isoTime = (timeMs: number): string => new Date(timeMs).toISOString();
