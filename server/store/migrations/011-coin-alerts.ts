import type { Kysely } from "kysely";
import { texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("coin_alerts")
    .$call(texts("user_id", "id", "mint", "terms", "progress"))
    .addPrimaryKeyConstraint("coin_alerts_key", ["user_id", "id"])
    .addForeignKeyConstraint("coin_alerts_user", ["user_id"], "users", ["id"])
    .execute();
}
