import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("smart_accounts")
    .$call(texts("key", "handle", "state", "reason?", "profile?", "next_token?", "read_at?"))
    .addColumn("reading", "integer", required)
    .addColumn("entries_read", "integer", required)
    .addPrimaryKeyConstraint("smart_accounts_key", ["key"])
    .execute();
  await schema
    .createTable("following_pages")
    .$call(texts("account", "ids"))
    .addColumn("reading", "integer", required)
    .addColumn("start", "integer", required)
    .addPrimaryKeyConstraint("following_pages_key", ["account", "reading", "start"])
    .addForeignKeyConstraint("following_pages_account", ["account"], "smart_accounts", ["key"], (key) =>
      key.onDelete("cascade"),
    )
    .execute();
  await schema
    .createTable("crawls")
    .$call(texts("step", "state", "reason?", "wait_until?", "started_at", "held_for?"))
    .addColumn("number", "integer", required)
    .addColumn("entries_quoted", "integer", required)
    .addColumn("entries_read", "integer", required)
    .addColumn("limit_cents", "integer", required)
    .addColumn("spent_cents", "integer", required)
    .addColumn("held_cents", "integer", required)
    .addPrimaryKeyConstraint("crawls_key", ["number"])
    .execute();
}
