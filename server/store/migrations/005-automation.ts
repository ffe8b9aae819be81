import type { Kysely } from "kysely";
import { texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("strategies")
    .$call(texts("id", "user_id", "name", "levels", "created_at"))
    .addPrimaryKeyConstraint("strategies_key", ["id"])
    .addForeignKeyConstraint("strategies_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("wallet_strategies")
    .$call(texts("wallet_id", "strategy_id"))
    .addPrimaryKeyConstraint("wallet_strategies_key", ["wallet_id"])
    .addForeignKeyConstraint("wallet_strategies_strategy", ["strategy_id"], "strategies", ["id"], (key) =>
      key.onDelete("cascade"),
    )
    .execute();

  await schema
    .createTable("guards")
    .$call(texts("position_id", "memory"))
    .addPrimaryKeyConstraint("guards_key", ["position_id"])
    .execute();

  await schema
    .createTable("resting_orders")
    .$call(texts("user_id", "id", "wallet_id", "mint", "symbol", "request", "direction", "position_id?"))
    .$call(texts("status", "note?", "created_at", "expires_at"))
    .addPrimaryKeyConstraint("resting_orders_key", ["user_id", "id"])
    .addForeignKeyConstraint("resting_orders_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("halts")
    .$call(texts("user_id", "halted_at"))
    .addPrimaryKeyConstraint("halts_key", ["user_id"])
    .execute();
}
