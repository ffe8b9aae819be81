import type { DocumentName } from "../../protocol/accounts/documents";
import { Refusal } from "../../protocol/base/errors";
import { SerialQueues } from "../base/queues";
import type { Database } from "../store/database";

export class Documents {
  private readonly saves = new SerialQueues();

  constructor(private readonly db: Database) {}

  async read(userId: string, name: DocumentName): Promise<string | null> {
    const query = this.db.selectFrom("documents").select("text").where("user_id", "=", userId).where("name", "=", name);
    return (await query.executeTakeFirst())?.text ?? null;
  }

  /** Refuses if `replaces` is given and is not what is stored. */
  write(userId: string, name: DocumentName, text: string | null, replaces?: string | null): Promise<void> {
    return this.saves.run(userId, async () => {
      if (replaces !== undefined && replaces !== (await this.read(userId, name)))
        throw new Refusal("document.changed", `Another browser has changed your ${name}.`);
      const query =
        text === null
          ? this.db.deleteFrom("documents").where("user_id", "=", userId).where("name", "=", name)
          : this.db
              .insertInto("documents")
              .values({ user_id: userId, name, text })
              .onConflict((conflict) => conflict.columns(["user_id", "name"]).doUpdateSet({ text }));
      await query.execute();
    });
  }
}
