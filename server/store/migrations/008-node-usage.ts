import type { Kysely } from "kysely";
import { required, texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("node_usage")
    .$call(texts("hour"))
    .addColumn("credits", "integer", required)
    .addColumn("seconds", "integer", required)
    .addPrimaryKeyConstraint("node_usage_key", ["hour"])
    .execute();
}
