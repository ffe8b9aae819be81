import type { Clock } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import { INBOX_CAPACITY, type InboxEntry, type NewInboxEntry } from "../../../protocol/notifications/inbox";
import type { Notice } from "../../../protocol/notifications/notice";
import { SerialQueues } from "../../base/queues";
import { type Database, isoTime } from "../../store/database";
import type { MessagesTable } from "../../store/tables/inbox";
import type { Wallets } from "../../wallets/wallets";

function toEntry({ id, kind, title, body, mint, created_at, read_at }: MessagesTable): InboxEntry {
  return { id, kind, title, body, mint, createdAt: created_at, read: read_at !== null };
}

/** Each user's newest messages, and which of them have been read. */
export class Inbox {
  readonly added = new Signal<{ userId: string; entry: NewInboxEntry }>();
  /** Carries the user's id. */
  readonly marked = new Signal<string>();
  private readonly turns = new SerialQueues();

  constructor(
    private readonly db: Database,
    private readonly wallets: Pick<Wallets, "isPaper">,
    private readonly clock: Clock,
  ) {}

  /** A notice whose id is already there changes nothing. */
  add({ userId, id, kind, body, mint, walletId, read, isStop, ...notice }: Notice): Promise<void> {
    const title = walletId && this.wallets.isPaper(walletId) ? `Paper: ${notice.title}` : notice.title;
    const created_at = isoTime(this.clock.now());
    const read_at = read ? created_at : null;
    return this.turns.run(userId, async () => {
      const newest = await this.newestFirst(userId, 1);
      const ordinal = (newest[0]?.ordinal ?? 0) + 1;
      const row = { user_id: userId, id, ordinal, kind, title, body, mint: mint ?? null, created_at, read_at };
      const insert = this.db
        .insertInto("messages")
        .values(row)
        .onConflict((conflict) => conflict.doNothing());
      if ((await insert.executeTakeFirst()).numInsertedOrUpdatedRows !== 1n) return;
      if (ordinal > INBOX_CAPACITY) {
        const ofUser = this.db.deleteFrom("messages").where("user_id", "=", userId);
        await ofUser.where("ordinal", "<=", ordinal - INBOX_CAPACITY).execute();
      }
      this.added.emit({ userId, entry: { ...toEntry(row), ...(isStop && { isStop }) } });
    });
  }

  idle(): Promise<void> {
    return this.turns.idle();
  }

  /** Newest first. */
  list(userId: string): Promise<InboxEntry[]> {
    return this.turns.run(userId, async () => (await this.newestFirst(userId, INBOX_CAPACITY)).map(toEntry));
  }

  /** The newest alert on a coin. */
  async latestAlert(userId: string): Promise<InboxEntry | undefined> {
    const [row] = await this.turns.run(userId, () => this.newestFirst(userId, 1, "alert"));
    return row && toEntry(row);
  }

  unread(userId: string): Promise<number> {
    const query = this.db
      .selectFrom("messages")
      .select(({ fn }) => fn.countAll().as("count"))
      .where("user_id", "=", userId)
      .where("read_at", "is", null);
    return this.turns.run(userId, async () => Number((await query.executeTakeFirstOrThrow()).count));
  }

  /** Without ids, marks everything. An id that is not there may have been pushed out, so it is no error. */
  async markRead(userId: string, ids?: string[]): Promise<void> {
    if (ids?.length === 0) return;
    const all = this.db
      .updateTable("messages")
      .set({ read_at: isoTime(this.clock.now()) })
      .where("user_id", "=", userId)
      .where("read_at", "is", null);
    const update = ids ? all.where("id", "in", ids) : all;
    const { numUpdatedRows } = await this.turns.run(userId, () => update.executeTakeFirst());
    if (numUpdatedRows > 0n) this.marked.emit(userId);
  }

  private newestFirst(userId: string, limit: number, kind?: Notice["kind"]): Promise<MessagesTable[]> {
    const query = this.db.selectFrom("messages").selectAll().where("user_id", "=", userId);
    return (kind ? query.where("kind", "=", kind) : query).orderBy("ordinal", "desc").limit(limit).execute();
  }
}
