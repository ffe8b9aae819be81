import { existsSync, rmSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import Libsql from "libsql";
import AsyncLibsql from "libsql/promise";
import { messageOf } from "../../protocol/base/errors";
import { migrations } from "./migrations";

/** Runs a statement, in which the file's tables are `file.<name>`. */
export type Query = <Row>(sql: string, ...parameters: string[]) => Row[];

export class Damaged extends Error {}

const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code);
export const isInUse = (error: unknown): boolean => /^SQLITE_(BUSY|LOCKED)/.test(codeOf(error));
export const isDamaged = (error: unknown): boolean =>
  error instanceof Damaged || /^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error));
/** SQLite reports a quota, or a limit on a file's size, as a failed write. */
export const isFull = (error: unknown): boolean => /^SQLITE_(FULL|IOERR_WRITE)/.test(codeOf(error));

export function describeDatabaseError(error: unknown): string {
  if (isInUse(error)) return "another Mintwire is using it";
  if (error instanceof Damaged) return error.message;
  if (isDamaged(error)) return "it is damaged, or is not a database";
  return isFull(error) ? "the disk is full" : messageOf(error);
}

/**
 * Works on a database that this process has not opened. In read-only mode it changes no byte, and does not even merge a
 * write-ahead log left by a crash. The file is attached, because libsql releases a file that it opened only on garbage
 * collection.
 */
export function withFile<Result>(path: string, mode: "ro" | "rw", use: (query: Query) => Result): Result {
  const connection = new Libsql(":memory:");
  const query: Query = <Row>(sql: string, ...parameters: string[]) => {
    const statement = connection.prepare(sql);
    if (statement.columns().length > 0) return statement.all(parameters) as Row[];
    statement.run(parameters);
    return [];
  };
  const index = `${path}-shm`;
  const log = `${path}-wal`;
  const hadIndex = existsSync(index);
  const hadLog = existsSync(log);
  query("attach ? as file", `${pathToFileURL(path).href}?mode=${mode}`);
  try {
    return use(query);
  } finally {
    connection.exec("detach file");
    connection.close();
    if (!hadIndex) rmSync(index, { force: true });
    if (!hadLog && statSync(log, { throwIfNoEntry: false })?.size === 0) rmSync(log);
  }
}

export const hasTable = (query: Query, table: string): boolean =>
  query("select 1 from file.sqlite_master where name = ?", table).length > 0;

export function migrationsIn(query: Query): string[] {
  if (!hasTable(query, "kysely_migration")) return [];
  return query<{ name: string }>("select name from file.kysely_migration").map(({ name }) => name);
}

export class NewerRelease extends Error {}

export function refuseNewerRelease(applied: string[]): void {
  if (applied.some((name) => !Object.hasOwn(migrations, name)))
    throw new NewerRelease("it was written by a newer release of Mintwire. Nothing was changed. Install that release");
}

/** Throws unless this release could start on the file. The quick check reads every page, but matches no index with its table. */
export function requireSound(query: Query, check: "integrity_check" | "quick_check" = "integrity_check"): void {
  const applied = migrationsIn(query);
  if (applied.length === 0) throw new Error("it is not a Mintwire database");
  refuseNewerRelease(applied);
  const [verdict] = query<Record<string, string>>(`pragma file.${check}(1)`);
  if (verdict?.[check] !== "ok") throw new Damaged("it is damaged");
}

/** The full check of a closed file. It runs on another thread, so that a running server's stops do not wait for it. */
export async function requireSoundInBackground(path: string): Promise<void> {
  if (withFile(path, "ro", migrationsIn).length === 0) throw new Error("it is not a Mintwire database");
  const connection = new AsyncLibsql(":memory:", {});
  await connection.exec(`attach '${pathToFileURL(path).href.replaceAll("'", "%27")}?mode=ro' as file`);
  try {
    // Only `exec` leaves this thread, and it returns no rows. So a constraint turns a bad verdict into an error.
    await connection.exec(`create table verdict (text check (text = 'ok'));
      insert into verdict select * from pragma_integrity_check(1, 'file')`);
  } catch (error) {
    throw codeOf(error).startsWith("SQLITE_CONSTRAINT") ? new Damaged("it is damaged") : error;
  } finally {
    await connection.exec("detach file");
    connection.close();
  }
}
