import { Kysely, Migrator, SqliteAdapter, type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import Libsql from "libsql";
import { messageOf } from "../../protocol/errors";
import { RecentMap } from "../../protocol/recent-map";
import { migrations } from "./migrations";
import type { Tables } from "./schema";

export type Database = Kysely<Tables>;

/** libsql aborts the whole process on a boolean, so anything but text, a number or null is stopped here. */
function checked(parameters: readonly unknown[]): readonly unknown[] {
  for (const value of parameters) {
    if (value !== null && typeof value !== "string" && typeof value !== "number") {
      throw new TypeError(`A ${typeof value} cannot be stored; write it as text or a number`);
    }
  }
  return parameters;
}

function guarded(file: Libsql.Database): SqliteDatabase {
  const statements = new RecentMap<string, SqliteStatement>(200);
  const prepare = (sql: string): SqliteStatement => {
    const statement = file.prepare(sql);
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => statement.all(checked(parameters)),
      run: (parameters) => statement.run(checked(parameters)),
      iterate: (parameters) => statement.iterate(checked(parameters)),
    };
  };
  return {
    prepare: (sql) => statements.obtain(sql, () => prepare(sql)),
    close() {
      statements.clear();
      // libsql keeps the file open until its statements are collected, so the lock is given up by hand.
      file.exec("pragma journal_mode = delete; pragma locking_mode = normal; select count(*) from sqlite_master");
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

function openFile(path: string): Libsql.Database {
  try {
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
    const inUse = /locked|busy/i.test(messageOf(error));
    const cause = inUse ? "another Mintwire is using it" : messageOf(error);
    throw new Error(`The database ${path} cannot be opened: ${cause}.`, { cause: error });
  }
}

export const sqliteDialect = (file: Libsql.Database): SqliteDialect =>
  new TransactionalSqlite({ database: guarded(file) });

export async function migrate(db: Database): Promise<void> {
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error !== undefined) throw new Error(messageOf(error), { cause: error });
}

export async function openDatabase(path: string): Promise<Database> {
  const db = new Kysely<Tables>({ dialect: sqliteDialect(openFile(path)) });
  try {
    await migrate(db);
    return db;
  } catch (error) {
    await db.destroy();
    throw new Error(`The database ${path} could not be brought up to date: ${messageOf(error)}`, { cause: error });
  }
}

export const isoTime = (timeMs: number): string => new Date(timeMs).toISOString();
