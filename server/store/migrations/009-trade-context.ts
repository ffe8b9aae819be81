import type { Kysely } from "kysely";
import { texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  for (const column of ["post_id", "post_author", "namesake", "market_cap_usd"]) {
    await schema.alterTable("orders").addColumn(column, "text").execute();
  }
  await schema.alterTable("orders").addColumn("preset", "integer").execute();

  await schema
    .createTable("traded_posts")
    .$call(texts("id", "user_id", "network", "author_id?", "author_handle", "author_name"))
    .$call(texts("text?", "url", "posted_at", "deleted_at?"))
    .addPrimaryKeyConstraint("traded_posts_key", ["id", "user_id"])
    .addForeignKeyConstraint("traded_posts_user", ["user_id"], "users", ["id"])
    .execute();
}
