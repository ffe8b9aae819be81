import type { FollowersReport } from "../../../protocol/posts/followers";
import { type SmartFollower, smartFollowerSchema } from "../../../protocol/posts/post";
import { inChunks } from "../../base/queues";
import type { Database } from "../../store/database";
import { readStored } from "../../store/read-stored";
import type { CrawlsTable, FollowingPagesTable, SmartAccountsTable } from "../../store/tables/followers";
import { coverageOf, FollowIndex } from "./follow-index";

export type Chosen = Omit<SmartAccountsTable, "profile"> & { profile: SmartFollower | null };

/** Stored in one transaction, so that a page is never saved without its cost. */
export interface Change {
  accounts?: Chosen[];
  removed?: string[];
  page?: FollowingPagesTable;
  crawl?: CrawlsTable;
}

const ROWS_PER_STATEMENT = 200;

const toRow = (account: Chosen): SmartAccountsTable => ({
  ...account,
  profile: account.profile && JSON.stringify(account.profile),
});

/** An account whose stored profile cannot be read starts again, as one that has not been looked up. */
function fromRow(row: SmartAccountsTable): Chosen {
  const profile = row.profile === null ? null : readStored(smartFollowerSchema, row.profile);
  if (profile !== undefined) return { ...row, profile };
  const unread = { reading: row.reading + 1, entries_read: 0, next_token: null, read_at: null };
  return { ...row, ...unread, state: "new", profile: null };
}

/** Earlier readings of a list are dropped once a new one is complete, or the list is no longer available. */
const isSettled = ({ state, profile, read_at }: Chosen): boolean =>
  state === "done" || state === "unreadable" || (profile !== null && read_at === null);

/** The chosen accounts, their lists and the latest crawl: in the database, and in memory for lookups. */
export class FollowerRecords {
  readonly accounts = new Map<string, Chosen>();
  readonly index = new FollowIndex((key) => this.accounts.get(key)?.profile ?? undefined);
  coverage: FollowersReport["index"] = "none";
  crawl: CrawlsTable | undefined;

  private constructor(private readonly db: Database) {}

  static async load(db: Database): Promise<FollowerRecords> {
    const records = new FollowerRecords(db);
    for (const row of await db.selectFrom("smart_accounts").selectAll().orderBy("key").execute())
      records.accounts.set(row.key, fromRow(row));
    records.addToIndex(await db.selectFrom("following_pages").selectAll().execute());
    records.coverage = coverageOf([...records.accounts.values()]);
    records.crawl = await db.selectFrom("crawls").selectAll().orderBy("number", "desc").limit(1).executeTakeFirst();
    return records;
  }

  inState(state: Chosen["state"]): Chosen[] {
    return [...this.accounts.values()].filter((account) => account.state === state);
  }

  /** Memory changes only after the database has. The caller makes one change at a time. */
  async save(change: Change): Promise<void> {
    const { dropped, kept } = await this.db.transaction().execute((db) => this.write(db, change));
    for (const account of change.accounts ?? []) this.accounts.set(account.key, account);
    for (const key of change.removed ?? []) this.accounts.delete(key);
    for (const { account, ids } of dropped) this.index.remove(account, ids.split(" "));
    this.addToIndex(change.page ? [...kept, change.page] : kept);
    this.coverage = coverageOf([...this.accounts.values()]);
    this.crawl = change.crawl ?? this.crawl;
  }

  private addToIndex(pages: FollowingPagesTable[]): void {
    for (const { account, ids } of pages) this.index.add(account, ids.split(" "));
  }

  private async write(
    db: Database,
    { accounts = [], removed = [], page, crawl }: Change,
  ): Promise<{ dropped: FollowingPagesTable[]; kept: FollowingPagesTable[] }> {
    const [dropped, kept]: [FollowingPagesTable[], FollowingPagesTable[]] = [[], []];
    for (const keys of inChunks(removed, ROWS_PER_STATEMENT)) {
      dropped.push(...(await db.deleteFrom("following_pages").where("account", "in", keys).returningAll().execute()));
      await db.deleteFrom("smart_accounts").where("key", "in", keys).execute();
    }
    for (const account of accounts) {
      const row = toRow(account);
      const insert = db.insertInto("smart_accounts").values(row);
      await insert.onConflict((conflict) => conflict.column("key").doUpdateSet(row)).execute();
      if (!isSettled(account)) continue;
      const earlier = db
        .deleteFrom("following_pages")
        .where("account", "=", row.key)
        .where("reading", "<", row.reading);
      const gone = await earlier.returningAll().execute();
      if (gone.length === 0) continue;
      dropped.push(...gone);
      kept.push(...(await db.selectFrom("following_pages").selectAll().where("account", "=", row.key).execute()));
    }
    if (page) await db.insertInto("following_pages").values(page).execute();
    if (crawl) {
      const insert = db.insertInto("crawls").values(crawl);
      await insert.onConflict((conflict) => conflict.column("number").doUpdateSet(crawl)).execute();
    }
    return { dropped, kept };
  }
}
