import { type Kysely, sql, SqliteAdapter } from "kysely";
import { withFile } from "./closed-database";
import type { Tables } from "./schema";

export const RESTORED = "The database was restored from a backup.";

/** Marks a SQLite copy in its header, so that a server started on it knows, however the file was put in place. */
export function markAsCopy(path: string): void {
  withFile(path, "rw", (query) => query("pragma file.user_version = 1"));
}

/** Runs the task if the database has been restored. The mark goes only afterwards, so a crash cannot skip it. */
export async function onceAfterRestore(db: Kysely<Tables>, task: () => Promise<void>): Promise<void> {
  if (db.getExecutor().adapter instanceof SqliteAdapter) {
    const { rows } = await sql<{ user_version: number }>`pragma user_version`.execute(db);
    if (!rows[0]?.user_version) return;
    await task();
    await sql`pragma user_version = 0`.execute(db);
    return;
  }
  // A dump keeps a table's comment, but the restored table gets a new object id. So the comment holds the id.
  const { rows } = await sql<{ id: string; noted: string | null }>`
    select 'guards'::regclass::oid::text as id, obj_description('guards'::regclass, 'pg_class') as noted`.execute(db);
  const [table] = rows;
  if (!table || table.noted === table.id) return;
  if (table.noted !== null) await task();
  await sql`comment on table guards is ${sql.lit(table.id)}`.execute(db);
}
