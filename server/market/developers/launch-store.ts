import { setImmediate as nextTurn } from "node:timers/promises";
import type { Clock } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { DAY_MS, unixSeconds } from "../../base/durations";
import { type Database, isoTime } from "../../store/database";
import { isLaunch, type LaunchRecord, type Sighting, withSighting } from "./launch-record";

const KEPT_MS = 30 * DAY_MS;
/** More than a batch adds, so that a store over its bound shrinks. */
const MOST_DROPPED_AT_ONCE = 100;
const SINCE = "launches_since";

/** The launches that the server has seen, in the database. The oldest go when they are too old or too many. */
export class LaunchStore {
  private readonly startedAt: number;
  /** Counted at the first write. Nothing else writes the table. */
  private count: number | undefined;

  constructor(
    private readonly db: Database,
    private readonly mostKept: number,
    private readonly clock: Clock,
  ) {
    this.startedAt = clock.now();
  }

  /** Newest first. */
  byDeveloper(developer: Address, most: number): Promise<LaunchRecord[]> {
    const query = this.db.selectFrom("launches").selectAll().where("developer", "=", developer);
    return query.orderBy("launched_at", "desc").limit(most).execute();
  }

  async byMints(mints: Address[], db = this.db): Promise<LaunchRecord[]> {
    return mints.length === 0 ? [] : db.selectFrom("launches").selectAll().where("mint", "in", mints).execute();
  }

  /** Each developer's latest symbol, or null if none is stored. */
  async latestSymbols(developers: Address[]): Promise<(string | null)[]> {
    const symbols: (string | null)[] = [];
    for (const developer of developers) {
      symbols.push((await this.byDeveloper(developer, 1))[0]?.symbol ?? null);
      // SQLite answers without yielding, and an order must not wait for a thousand of these.
      await nextTurn();
    }
    return symbols;
  }

  /** When the store began, or the last launch that it has dropped. */
  async knownSince(db = this.db): Promise<string> {
    const stored = await db.selectFrom("installation").select("value").where("name", "=", SINCE).executeTakeFirst();
    return stored?.value ?? isoTime(this.startedAt);
  }

  /** A sighting with no time of launch only adds to a launch that is stored already. */
  async save(sightings: Sighting[]): Promise<void> {
    // In a transaction, which also takes on the log's checkpoint that would otherwise fall to an order's write.
    this.count = await this.db.transaction().execute(async (db) => {
      const mints = sightings.map(({ mint }) => mint);
      const stored = new Map((await this.byMints(mints, db)).map((row) => [row.mint, row]));
      const rows = sightings.map((seen) => withSighting(stored.get(seen.mint), seen)).filter(isLaunch);
      const before = this.count ?? (await this.countRows(db));
      if (rows[0]) {
        const columns = (Object.keys(rows[0]) as (keyof LaunchRecord)[]).filter((column) => column !== "mint");
        await db
          .insertInto("launches")
          .values(rows)
          .onConflict((conflict) =>
            conflict
              .column("mint")
              .doUpdateSet((row) => Object.fromEntries(columns.map((name) => [name, row.ref(`excluded.${name}`)]))),
          )
          .execute();
      }
      return this.dropOldest(db, before + rows.length - stored.size);
    });
  }

  private async countRows(db: Database): Promise<number> {
    const query = db.selectFrom("launches").select(({ fn }) => fn.countAll<number>().as("rows"));
    return (await query.executeTakeFirstOrThrow()).rows;
  }

  /** Resolves with how many are left. */
  private async dropOldest(db: Database, count: number): Promise<number> {
    const keptFrom = unixSeconds(this.clock.now() - KEPT_MS);
    const query = db.selectFrom("launches").select(["mint", "launched_at"]).orderBy("launched_at");
    const oldest = await query.limit(MOST_DROPPED_AT_ONCE).execute();
    const dropped = oldest.filter(({ launched_at }, at) => launched_at < keptFrom || at < count - this.mostKept);
    const mints = dropped.map(({ mint }) => mint);
    if (mints.length > 0) await db.deleteFrom("launches").where("mint", "in", mints).execute();

    const droppedUpTo = (dropped.at(-1)?.launched_at ?? 0) * 1_000;
    const value = isoTime(Math.max(Date.parse(await this.knownSince(db)), droppedUpTo));
    await db
      .insertInto("installation")
      .values({ name: SINCE, value })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
      .execute();
    return count - mints.length;
  }
}
