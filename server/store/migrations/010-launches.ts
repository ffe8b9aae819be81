import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("launches")
    .$call(texts("mint", "developer", "symbol", "launchpad?", "peak_unit?"))
    .addColumn("peak", "real")
    .addColumn("graduated", "integer", required)
    .addColumn("launched_at", "integer", required)
    .addColumn("sold_at", "integer")
    .addColumn("heard_until", "integer", required)
    .addPrimaryKeyConstraint("launches_key", ["mint"])
    .execute();
  await schema.createIndex("launches_by_developer").on("launches").columns(["developer", "launched_at"]).execute();
  await schema.createIndex("launches_by_time").on("launches").column("launched_at").execute();
}
