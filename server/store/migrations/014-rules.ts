import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("rules")
    .$call(texts("user_id", "id", "line", "wallet_id", "key_id?", "bindings", "status", "note?", "created_at"))
    .addPrimaryKeyConstraint("rules_key", ["user_id", "id"])
    .addForeignKeyConstraint("rules_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("rule_skips")
    .$call(texts("user_id", "rule_id", "mint?", "symbol?", "post_id?", "reason", "created_at"))
    .addColumn("ordinal", "integer", required)
    .addPrimaryKeyConstraint("rule_skips_key", ["user_id", "rule_id", "ordinal"])
    .addForeignKeyConstraint("rule_skips_rule", ["user_id", "rule_id"], "rules", ["user_id", "id"])
    .execute();

  await schema.alterTable("orders").addColumn("rule_id", "text").execute();
  await schema.createIndex("orders_by_rule").on("orders").column("rule_id").where("rule_id", "is not", null).execute();
}
