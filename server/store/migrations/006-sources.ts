import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("watched_accounts")
    .$call(texts("key", "network", "handle", "added_by", "added_at", "account_id?", "name?"))
    .addColumn("ordinal", "integer", required)
    .addColumn("followers", "integer")
    .addPrimaryKeyConstraint("watched_accounts_key", ["key"])
    .execute();
  await schema
    .createTable("source_notes")
    .$call(texts("name", "value"))
    .addPrimaryKeyConstraint("source_notes_key", ["name"])
    .execute();
}
