import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Kysely, Migrator, sql } from "kysely";
import Libsql from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { restingRequestSchema } from "../../protocol/trading/automation";
import { Backups } from "../../server/store/backups";
import { migrationsIn, withFile } from "../../server/store/closed-database";
import { migrate, openDatabase, sqliteDialect } from "../../server/store/database";
import { migrations } from "../../server/store/migrations";
import { restoreDatabase } from "../../server/store/restore";
import { SOL, startRig } from "../support/rig";
import { tempFolder } from "../support/temp-folder";

const DAY_MS = 24 * 60 * 60_000;
const PAGE = 4_096;
const STOP = { exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 } };

function place() {
  const { path: folder, remove } = tempFolder();
  onTestFinished(remove);
  const contents = () =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]));
  return { folder, path: join(folder, "mintwire.db"), backups: new Backups(folder), contents };
}

async function rigOnDisk(env = {}) {
  const at = place();
  const db = await openDatabase(at.path);
  onTestFinished(() => db.destroy());
  return { ...at, db, rig: await startRig({ db, dataFolder: at.folder, env }) };
}

async function makeOlderRelease(path: string) {
  const db = new Kysely({ dialect: sqliteDialect(new Libsql(path)) });
  const older = Object.fromEntries(Object.entries(migrations).slice(0, 3));
  await new Migrator({ db, provider: { getMigrations: async () => older } }).migrateToLatest();
  await db.insertInto("installation").values({ name: "mark", value: "kept" }).execute();
  await db.destroy();
}

test("a database from a newer release is refused with no byte changed, closed cleanly or by a crash", async () => {
  const [closed, crashed] = [place(), place()];
  const db = await openDatabase(closed.path);
  await sql`insert into kysely_migration values ('999-future', '2030-01-01')`.execute(db);
  await expect(migrate(db)).rejects.toThrow(/newer release/);
  for (const suffix of ["", "-wal"]) copyFileSync(closed.path + suffix, crashed.path + suffix);
  await db.destroy();
  for (const { path, contents } of [closed, crashed]) {
    const before = contents();
    await expect(openDatabase(path)).rejects.toThrow(/written by a newer release of Mintwire/);
    expect(contents()).toEqual(before);
  }
});

test("a database in use, or a file that is no database, is refused with no byte changed", async () => {
  const [used, other] = [place(), place()];
  const db = await openDatabase(used.path);
  onTestFinished(() => db.destroy());
  writeFileSync(other.path, "not a database ".repeat(100));
  const before = [used.contents(), other.contents()];
  await expect(openDatabase(used.path)).rejects.toThrow(/another Mintwire is using it/);
  await expect(openDatabase(other.path)).rejects.toThrow(/damaged, or is not a database.*mintwire restore/);
  expect([used.contents(), other.contents()]).toEqual(before);
});

test("a migration is preceded by a private backup, and does not run if none can be made", async () => {
  const { path, backups } = place();
  await makeOlderRelease(path);
  writeFileSync(backups.folder, "in the way");
  await expect(openDatabase(path)).rejects.toThrow(/No backup could be made/);
  expect(withFile(path, "ro", migrationsIn)).toHaveLength(3);

  const next = place();
  await makeOlderRelease(next.path);
  for (let starts = 0; starts < 2; starts++) await (await openDatabase(next.path)).destroy();
  const [backup, ...others] = next.backups.list("migration");
  expect(others).toEqual([]);
  expect(statSync(backup!.path).mode & 0o777).toBe(0o600);
  expect(withFile(backup!.path, "ro", migrationsIn)).toHaveLength(3);
  expect(withFile(backup!.path, "ro", (query) => query("select value from file.installation"))).toEqual([
    { value: "kept" },
  ]);
});

test("a copy that fails its check is not kept, and displaces no older one", async () => {
  const { path, backups } = place();
  await makeOlderRelease(path);
  const good = await backups.make("daily", 1_000, (copy) => copyFileSync(path, copy), 1);
  const cutShort = (copy: string) => writeFileSync(copy, readFileSync(path).subarray(0, 20_000));
  await expect(backups.make("daily", 2_000, cutShort, 1)).rejects.toThrow(/damaged/);
  expect(readdirSync(backups.folder).map((name) => join(backups.folder, name))).toEqual([good]);
});

/** Replaces the page of the index of users' identities. */
function spoilIndex(path: string, page: Buffer) {
  const at = indexPageAt(path);
  writeFileSync(path, readFileSync(path).fill(page, at, at + PAGE));
}

function indexPageAt(path: string) {
  const root = "select rootpage from file.sqlite_master where name = 'sqlite_autoindex_users_2'";
  return (withFile(path, "ro", (query) => query<{ rootpage: number }>(root))[0]!.rootpage - 1) * PAGE;
}

test.each([
  ["is cut to nothing", (path: string) => writeFileSync(path, "")],
  ["is cut in half", (path: string) => writeFileSync(path, readFileSync(path).subarray(0, 20 * PAGE))],
  ["is missing", (path: string) => rmSync(path)],
  ["has a blank index page", (path: string) => spoilIndex(path, Buffer.alloc(PAGE))],
])("a database that %s is refused untouched, and the newest sound backup is named", async (_, spoil) => {
  const { folder, path, backups } = place();
  await (await openDatabase(path)).destroy();
  const copies: string[] = [];
  for (const now of [1_000, 2_000, 3_000])
    copies.push(await backups.make("daily", now, (to) => copyFileSync(path, to)));
  spoilIndex(copies[2]!, Buffer.alloc(PAGE));
  spoil(path);
  const state = () => [readdirSync(folder), existsSync(path) && readFileSync(path, "base64")];
  const before = state();
  await expect(openDatabase(path)).rejects.toThrow(`restore ${basename(copies[1]!)}`);
  expect(state()).toEqual(before);
  await restoreDatabase(copies[1]!, path, 4_000);
  await (await openDatabase(path)).destroy();
});

test("a backup whose index no longer matches its table displaces no older one", async () => {
  const { path, backups } = place();
  const addUser = (id: string) =>
    withFile(path, "rw", (query) =>
      query("insert into file.users values (?, ?, 'ada', null, '{}', null, '2026')", id, id),
    );
  await (await openDatabase(path)).destroy();
  addUser("ada");
  const copy = (to: string) => withFile(path, "ro", (query) => query("vacuum file into ?", to));
  const good = await backups.make("daily", 1_000, copy, 1);
  const stalePage = readFileSync(path).subarray(indexPageAt(path)).subarray(0, PAGE);
  withFile(path, "rw", (query) => query("update file.users set identity = 'bob'"));
  spoilIndex(path, stalePage);
  await expect(backups.make("daily", 2_000, copy, 1)).rejects.toThrow(/the database is damaged/);
  expect(backups.list().map((backup) => backup.path)).toEqual([good]);
});

test("a backup is made each day, only the newest are kept, and a restart makes no extra one", async () => {
  const { rig, backups } = await rigOnDisk({ DAILY_BACKUPS_KEPT: "2" });
  const madeAt: number[] = [];
  for (let day = 0; day < 3; day++) {
    rig.clock.jump(DAY_MS);
    await rig.clock.advance(1_000);
    await expect.poll(() => backups.list()[0]?.madeAt).toBeGreaterThan(madeAt[0] ?? 0);
    madeAt.unshift(backups.list()[0]!.madeAt);
    await expect.poll(() => backups.list().map((backup) => backup.madeAt)).toEqual(madeAt.slice(0, 2));
    await rig.restart();
  }
  rig.clock.jump(DAY_MS / 2);
  await rig.clock.advance(2_000);
  expect(readdirSync(backups.folder)).toHaveLength(2);
  expect(rig.engine.backups!.lastAt).toBe(madeAt[0]);
});

test("the first backup comes a minute after the start, though the date was set back", async () => {
  const { rig, backups } = await rigOnDisk();
  rig.clock.setBack(DAY_MS);
  rig.clock.jump(60_000);
  await rig.clock.advance(1_000);
  await expect.poll(() => backups.list()).toHaveLength(1);
});

test("a restore cancels resting orders, which may have filled since the backup", async () => {
  const { rig, db, folder } = await rigOnDisk();
  const request = { id: "dip", side: "buy", tokenAddress: rig.launch(), marketCapUsd: 1, amountLamports: "1000000" };
  await rig.clock.finish(rig.engine.resting.place(rig.userId, restingRequestSchema.parse(request)));
  await sql`vacuum into ${join(folder, "copy.db")}`.execute(db);
  const { path } = place();
  expect(await restoreDatabase(join(folder, "copy.db"), path, 0)).toMatchObject({ restingCancelled: 1 });
  const statusIn = (file: string) => withFile(file, "ro", (query) => query("select status from file.resting_orders"));
  expect([statusIn(path), statusIn(join(folder, "copy.db"))]).toEqual([
    [{ status: "cancelled" }],
    [{ status: "waiting" }],
  ]);
});

test("a restore ends a crawl, whose limit may have been spent since the backup", async () => {
  const [from, to] = [place(), place()];
  const db = await openDatabase(from.path);
  const counts = { entries_quoted: 900, entries_read: 100, limit_cents: 918, spent_cents: 100, held_cents: 0 };
  const crawl = { number: 1, step: "lists", state: "running", started_at: "2026-12-01T00:00:00Z", ...counts } as const;
  await db.insertInto("crawls").values(crawl).execute();
  await db.destroy();
  await restoreDatabase(from.path, to.path, 0);
  expect(withFile(to.path, "ro", (query) => query("select state, spent_cents from file.crawls"))).toEqual([
    { state: "stopped", spent_cents: 100 },
  ]);
});

test("a database with no page left refuses an order before it is sent, and loses nothing", async () => {
  const db = await openDatabase(":memory:");
  const rig = await startRig({ db });
  const mint = rig.launch();
  await rig.buy(mint, SOL, STOP);
  await sql`pragma max_page_count = 1`.execute(db);
  const sentOf = () => new Set(rig.node.callsOf("sendTransaction").map((call) => JSON.stringify(call))).size;
  let refusal: unknown;
  let placed = 1;
  // The last pages have room for a few more rows.
  while (!refusal && placed < 50) {
    const order = await rig
      .place({ side: "buy", tokenAddress: mint, amountLamports: "1000000" })
      .catch((error) => error);
    if (order.status === "pending") placed++;
    else refusal = order;
  }
  expect(refusal).toMatchObject({ code: "store.full" });
  await rig.clock.advance(1_000);
  expect(sentOf()).toBe(placed);

  await sql`pragma max_page_count = 100000`.execute(db);
  await rig.clock.advance(2_000);
  const orders = await rig.engine.orders.swapsOf(rig.userId, 100);
  expect(orders.filter(({ status }) => status === "filled")).toHaveLength(placed);
  expect(rig.positions()[0]!.balanceRaw).toBe(String(rig.tokensOnChain(mint)));
});
