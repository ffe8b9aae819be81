import type { Database } from "../../store/database";
import type { SourceTables } from "../../store/tables/sources";

type Name = SourceTables["source_notes"]["name"];

export async function readNote(db: Database, name: Name): Promise<string | undefined> {
  return (await db.selectFrom("source_notes").select("value").where("name", "=", name).executeTakeFirst())?.value;
}

export async function writeNote(db: Database, name: Name, value: string): Promise<void> {
  await db
    .insertInto("source_notes")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
