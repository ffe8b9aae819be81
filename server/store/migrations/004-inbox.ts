import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("messages")
    .$call(texts("user_id", "id", "kind", "title", "body", "mint?", "created_at", "read_at?"))
    .addColumn("ordinal", "integer", required)
    .addPrimaryKeyConstraint("messages_key", ["user_id", "id"])
    .addForeignKeyConstraint("messages_user", ["user_id"], "users", ["id"])
    .execute();
  await schema.createIndex("messages_in_order").on("messages").columns(["user_id", "ordinal"]).execute();
}
