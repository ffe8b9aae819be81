import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("trip_records")
    .$call(texts("wallet_id", "mint", "launchpad?", "peak_usd?", "trough_usd?", "note?", "paths?"))
    .addColumn("ordinal", "integer", required)
    .addPrimaryKeyConstraint("trip_records_key", ["wallet_id", "mint", "ordinal"])
    .addForeignKeyConstraint("trip_records_wallet", ["wallet_id"], "wallets", ["id"])
    .execute();
}
