import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("api_keys")
    .$call(texts("id", "user_id", "name", "key_hash", "ending", "created_at", "last_used_at?"))
    .$call(texts("per_order_lamports", "per_day_lamports", "tip_lamports"))
    .addColumn("slippage_bps", "integer", required)
    .addPrimaryKeyConstraint("api_keys_key", ["id"])
    .addUniqueConstraint("api_keys_hash", ["key_hash"])
    .addForeignKeyConstraint("api_keys_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("spent_proofs")
    .$call(texts("id", "expires_at"))
    .addPrimaryKeyConstraint("spent_proofs_key", ["id"])
    .execute();
}
