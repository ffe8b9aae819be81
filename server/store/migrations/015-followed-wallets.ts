import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("followed_wallets")
    .$call(texts("user_id", "address", "name", "created_at"))
    .addColumn("alerts", "integer", required)
    .addPrimaryKeyConstraint("followed_wallets_key", ["user_id", "address"])
    .addForeignKeyConstraint("followed_wallets_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("mirrors")
    .$call(texts("user_id", "rule_id", "mint", "memory"))
    .addPrimaryKeyConstraint("mirrors_key", ["user_id", "rule_id", "mint"])
    .addForeignKeyConstraint("mirrors_rule", ["user_id", "rule_id"], "rules", ["user_id", "id"])
    .execute();
}
