import type { DocumentName } from "../../protocol/accounts/documents";
import type { Database } from "../store/database";

export class Documents {
  constructor(private readonly db: Database) {}

  async read(userId: string, name: DocumentName): Promise<string | null> {
    const query = this.db.selectFrom("documents").select("text").where("user_id", "=", userId).where("name", "=", name);
    return (await query.executeTakeFirst())?.text ?? null;
  }

  async write(userId: string, name: DocumentName, text: string | null): Promise<void> {
    const query =
      text === null
        ? this.db.deleteFrom("documents").where("user_id", "=", userId).where("name", "=", name)
        : this.db
            .insertInto("documents")
            .values({ user_id: userId, name, text })
            .onConflict((conflict) => conflict.columns(["user_id", "name"]).doUpdateSet({ text }));
    await query.execute();
  }
}
