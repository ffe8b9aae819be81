import { Refusal } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import { type AccountName, MOST_WATCHED, type Network } from "../../../protocol/posts/sources";
import type { Basics } from "../../base/basics";
import type { Database } from "../../store/database";
import { inChunks, SerialQueues } from "../../base/queues";
import { isoTime } from "../../store/database";
import type { WatchedAccountsTable } from "../../store/tables/sources";
import { readNote, writeNote } from "../sources/source-notes";

export type Watched = WatchedAccountsTable & {
  /** Why a lookup did not find it. It is not stored, so each start looks again. */
  missing?: string;
};
export type Found = Pick<Watched, "name" | "followers"> & { account_id: string };
type Needs = Pick<Basics, "clock"> & { db: Database };

const ROWS_PER_STATEMENT = 500;

const keyOf = ({ network, handle }: AccountName): string => `${network}:${handle.toLowerCase()}`;

/** The accounts whose posts the whole installation follows. */
export class WatchList {
  readonly changed = new Signal();
  private readonly accounts = new Map<string, Watched>();
  private readonly queue = new SerialQueues();
  private lastOrdinal = 0;

  private constructor(
    private readonly launcherKey: string | undefined,
    private readonly needs: Needs,
  ) {}

  /** `first` is added again only when the setting changes, so that an account removed in the terminal stays removed. */
  static async load(needs: Needs, launcher: string | null, first: AccountName[]): Promise<WatchList> {
    const launchers: AccountName[] = launcher === null ? [] : [{ network: "x", handle: launcher }];
    const list = new WatchList(launchers.map(keyOf)[0], needs);
    const rows = await needs.db.selectFrom("watched_accounts").selectAll().orderBy("ordinal").execute();
    for (const row of rows) list.accounts.set(row.key, row);
    list.lastOrdinal = rows.at(-1)?.ordinal ?? 0;
    await list.remove(rows.filter(({ added_by }) => added_by === "launcher"));
    await list.add(launchers, "launcher");
    const note = first.map(keyOf).join();
    if (note !== "" && note !== (await readNote(needs.db, "first-accounts"))) {
      await list.add(first);
      await writeNote(needs.db, "first-accounts", note);
    }
    return list;
  }

  isLauncher({ key }: Watched): boolean {
    return key === this.launcherKey;
  }

  has(name: AccountName): boolean {
    return this.accounts.has(keyOf(name));
  }

  /** In order of priority when a source is full: the launcher, then the oldest. */
  all(network?: Network): Watched[] {
    const accounts = [...this.accounts.values()].filter((account) => !network || account.network === network);
    return accounts.sort((a, b) => Number(this.isLauncher(b)) - Number(this.isLauncher(a)));
  }

  /** All are added or none. One that was not found before is looked up again. */
  add(names: AccountName[], by: Watched["added_by"] = "operator"): Promise<{ added: number; already: number }> {
    return this.change(async () => {
      const asked = new Map(names.map((name) => [keyOf(name), name]));
      const fresh = [...asked].filter(([key]) => !this.accounts.has(key));
      const room = MOST_WATCHED - this.accounts.size;
      if (by === "operator" && fresh.length > room) {
        const limit = `At most ${MOST_WATCHED} accounts can be watched, which leaves room for ${Math.max(0, room)}`;
        throw new Refusal("watched.limit", `${limit}, not ${fresh.length}. None was added.`);
      }
      const added = { added_by: by, added_at: isoTime(this.needs.clock.now()) };
      const unfound = { account_id: null, name: null, followers: null };
      const rows = fresh.map(([key, name]) => ({ key, ...name, ...added, ...unfound, ordinal: ++this.lastOrdinal }));
      await this.inBatches(rows, (db, batch) => db.insertInto("watched_accounts").values(batch).execute());
      for (const key of asked.keys()) delete this.accounts.get(key)?.missing;
      for (const row of rows) this.accounts.set(row.key, row);
      return { added: rows.length, already: asked.size - rows.length };
    });
  }

  /** The launcher stays, since a setting names it. */
  remove(names: AccountName[]): Promise<{ removed: number }> {
    return this.change(async () => {
      const keys = [...new Set(names.map(keyOf))].filter((key) => this.accounts.has(key) && key !== this.launcherKey);
      await this.inBatches(keys, (db, batch) => db.deleteFrom("watched_accounts").where("key", "in", batch).execute());
      for (const key of keys) this.accounts.delete(key);
      return { removed: keys.length };
    });
  }

  /** Takes what a lookup found for each account, or a sentence on why it found nothing. */
  noteLookups(results: [Watched, Found | string][]): Promise<void> {
    return this.change(async () => {
      await this.inBatches(results, async (db, batch) => {
        for (const [{ key }, found] of batch)
          if (typeof found !== "string")
            await db.updateTable("watched_accounts").set(found).where("key", "=", key).execute();
      });
      for (const [account, found] of results)
        Object.assign(account, typeof found === "string" ? { missing: found } : found);
    });
  }

  private async inBatches<Item>(
    items: Item[],
    write: (db: Needs["db"], batch: Item[]) => Promise<unknown>,
  ): Promise<void> {
    if (items.length === 0) return;
    await this.needs.db.transaction().execute(async (db) => {
      for (const batch of inChunks(items, ROWS_PER_STATEMENT)) await write(db, batch);
    });
  }

  private async change<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = await this.queue.run("", work);
    this.changed.emit();
    return result;
  }
}

export const awaitsLookup = ({ account_id, missing }: Watched): boolean => account_id === null && missing === undefined;
