import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("installation")
    .$call(texts("name", "value"))
    .addPrimaryKeyConstraint("installation_key", ["name"])
    .execute();

  await schema
    .createTable("users")
    .$call(texts("id", "identity", "username", "photo_url?", "settings", "primary_wallet_id?", "created_at"))
    .addPrimaryKeyConstraint("users_key", ["id"])
    .addUniqueConstraint("users_identity", ["identity"])
    .execute();

  await schema
    .createTable("sessions")
    .$call(texts("id", "user_id", "refresh_hash", "previous_hash?", "rotated_at", "signed_in_at"))
    .addPrimaryKeyConstraint("sessions_key", ["id"])
    .addForeignKeyConstraint("sessions_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("documents")
    .$call(texts("user_id", "name", "text"))
    .addPrimaryKeyConstraint("documents_key", ["user_id", "name"])
    .addForeignKeyConstraint("documents_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("wallets")
    .$call(texts("id", "user_id", "name", "address", "sealed_key", "created_at", "deleted_at?"))
    .addPrimaryKeyConstraint("wallets_key", ["id"])
    .addForeignKeyConstraint("wallets_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("orders")
    .$call(texts("user_id", "trade_id", "action", "fingerprint", "status", "wallet_id?", "mint", "symbol?", "venue?"))
    .$call(texts("amount_in?", "expected_out?", "min_out?", "reserved_lamports", "signature?", "wire?"))
    .$call(texts("error?", "code?", "created_at", "settled_at?"))
    .$call(texts("tip_lamports", "platform_fee_lamports", "cashback_lamports", "route", "origin", "key_id?"))
    .$call(texts("reason?", "subject?", "plan?", "pressed_at?", "received_at"))
    .addColumn("decimals", "integer")
    .addColumn("last_valid_height", "bigint")
    .addPrimaryKeyConstraint("orders_key", ["user_id", "trade_id"])
    .addUniqueConstraint("orders_signature", ["signature"])
    .addForeignKeyConstraint("orders_user", ["user_id"], "users", ["id"])
    .execute();
  await schema.createIndex("orders_by_time").on("orders").columns(["user_id", "created_at"]).execute();
  // Partial, so that a manual order's one write has no more to do.
  for (const column of ["subject", "key_id"]) {
    await schema.createIndex(`orders_by_${column}`).on("orders").column(column).where(column, "is not", null).execute();
  }

  await schema
    .createTable("fills")
    .$call(texts("wallet_id", "mint", "kind", "signature?", "tokens", "swap_lamports", "venue_fee_lamports"))
    .$call(texts("network_fee_lamports", "other_cost_lamports", "rent_lamports", "realised_lamports", "created_at"))
    .addColumn("ordinal", "integer", required)
    .addColumn("slot", "bigint", required)
    .addPrimaryKeyConstraint("fills_key", ["wallet_id", "mint", "ordinal"])
    .addUniqueConstraint("fills_signature", ["signature"])
    .addForeignKeyConstraint("fills_wallet", ["wallet_id"], "wallets", ["id"])
    .execute();
}
