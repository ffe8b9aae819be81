import type { Kysely } from "kysely";
import { texts } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("invoices")
    .$call(texts("id", "user_id", "plan_id", "lamports", "recipient", "reference", "opened_at", "paid_at?"))
    .addPrimaryKeyConstraint("invoices_key", ["id"])
    .addForeignKeyConstraint("invoices_user", ["user_id"], "users", ["id"])
    .execute();

  await schema
    .createTable("payments")
    .$call(texts("signature", "invoice_id", "user_id", "plan_id", "lamports", "credited_at", "covers_until"))
    .addPrimaryKeyConstraint("payments_key", ["signature"])
    .addForeignKeyConstraint("payments_invoice", ["invoice_id"], "invoices", ["id"])
    .execute();
}
