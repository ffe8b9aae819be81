import { type Kysely, sql, SqliteAdapter } from "kysely";
import { withFile } from "./closed-database";
import type { Tables } from "./schema";

export const RESTORED = "The database was restored from a backup.";

/** Marks a SQLite copy in its header, so that a server started on it knows, however the file was put in place. */
export function markAsCopy(path: string): void {
  withFile(path, "rw", (query) => query("pragma file.user_version = 1"));
}

const isMarkedCopy = async (sqlite: Kysely<Tables>): Promise<boolean> =>
  Boolean((await sql<{ user_version: number }>`pragma user_version`.execute(sqlite)).rows[0]?.user_version);

async function noteIdentity(postgres: Kysely<Tables>, identity: string): Promise<void> {
  await sql`comment on table guards is ${sql.lit(identity)}`.execute(postgres);
}

/** A backup that is copied to PostgreSQL before any server has started on it is still a restore. */
export async function copyMark(sqlite: Kysely<Tables>, postgres: Kysely<Tables>): Promise<void> {
  if (await isMarkedCopy(sqlite)) await noteIdentity(postgres, "a backup");
}

/**
 * A dump keeps a table's comment, but the restored table gets a new object id. So the comment holds the id. Two new
 * clusters give out the same ids, so it also holds the cluster's, which a standby shares.
 */
async function identityOf(postgres: Kysely<Tables>): Promise<{ identity: string; noted: string | null } | undefined> {
  const { rows } = await sql<{ allowed: boolean }>`
    select has_function_privilege('pg_control_system()', 'execute') as allowed`.execute(postgres);
  const cluster = rows[0]?.allowed ? sql`(select system_identifier from pg_control_system())` : sql`''`;
  const query = sql<{ identity: string; noted: string | null }>`
    select concat(${cluster}, ':', 'guards'::regclass::oid) as identity,
      obj_description('guards'::regclass, 'pg_class') as noted`;
  return (await query.execute(postgres)).rows[0];
}

/** Runs the task if the database has been restored. The mark goes only afterwards, so a crash cannot skip it. */
export async function onceAfterRestore(db: Kysely<Tables>, task: () => Promise<void>): Promise<void> {
  if (db.getExecutor().adapter instanceof SqliteAdapter) {
    if (!(await isMarkedCopy(db))) return;
    await task();
    await sql`pragma user_version = 0`.execute(db);
    return;
  }
  const table = await identityOf(db);
  if (!table || table.noted === table.identity) return;
  if (table.noted !== null) await task();
  await noteIdentity(db, table.identity);
}
