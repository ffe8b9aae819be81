import type { Clock } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import { type Database, isoTime } from "../store/database";

/** Which users have pressed the panic keys and not yet resumed. */
export class Halts {
  /** Carries the user's id. */
  readonly changed = new Signal<string>();
  private readonly since = new Map<string, string>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async load(): Promise<void> {
    for (const { user_id, halted_at } of await this.db.selectFrom("halts").selectAll().execute())
      this.since.set(user_id, halted_at);
  }

  of(userId: string): string | null {
    return this.since.get(userId) ?? null;
  }

  /** The halt takes effect at once, before it is stored. */
  async halt(userId: string): Promise<void> {
    const halted_at = isoTime(this.clock.now());
    this.since.set(userId, halted_at);
    this.changed.emit(userId);
    const insert = this.db.insertInto("halts").values({ user_id: userId, halted_at });
    await insert.onConflict((conflict) => conflict.column("user_id").doUpdateSet({ halted_at })).execute();
  }

  async resume(userId: string): Promise<void> {
    await this.db.deleteFrom("halts").where("user_id", "=", userId).execute();
    this.since.delete(userId);
    this.changed.emit(userId);
  }
}
