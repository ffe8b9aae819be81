import { randomBytes } from "node:crypto";
import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import { Kysely, sql } from "kysely";
import type { Client } from "pg";
import { onTestFinished } from "vitest";
import { type Database, openDatabase, openFile, sqliteDialect } from "../../server/store/database";
import { VirtualClock } from "./virtual-clock";

/** Set by the cluster tests, which have started this server. Without it, tests run on SQLite. */
const server = process.env.TEST_POSTGRES_URL;

async function connect(url: string) {
  const client = new (await import("pg")).default.Client(url);
  await client.connect();
  return client;
}

/** Its collation is a language's, as most operators' is, and unlike SQLite's. */
export async function newPostgresDatabase(serverUrl = server!) {
  const name = `test_${randomBytes(6).toString("hex")}`;
  const client = await connect(serverUrl);
  await client
    .query(`create database ${name} template template0 locale_provider icu icu_locale 'en'`)
    .finally(() => client.end());
  return new URL(`/${name}`, serverUrl).href;
}

/** Leaves the tables as they were just after the migrations, and nobody else connected. */
async function emptyTables(client: Client) {
  const endOthers = `select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()`;
  // PostgreSQL can wait for them itself, but looks only every 100 ms.
  while ((await client.query(endOthers)).rowCount) await pause(2);
  const { rows } = await client.query(`select oid::regclass::text as name from pg_class where relkind = 'r'
    and relnamespace = 'public'::regnamespace and relname !~ '^kysely_' and pg_relation_size(oid) > 0`);
  const used = rows.map(({ name }) => name);
  if (!used.includes("lease")) return;
  // As a replica, the session is held back by neither the fence nor foreign keys.
  await client.query(`set session_replication_role = replica; ${used.map((name) => `delete from ${name};`).join("")}
    insert into lease values (0, '-infinity')`);
  // New rows then lie in the order of their writing, as in a new table.
  await client.query(`vacuum ${used.join()}`);
}

/** Each keeps the connection that empties it, since a new one is slow until it has read the catalogue. */
const emptied: { url: string; cleaner: Client }[] = [];

/**
 * Making and migrating a database takes longer than most tests, so the next test gets this one, emptied. A test that
 * changes the schema uses `newPostgresDatabase`.
 */
async function borrowPostgresDatabase() {
  const spare = emptied.pop();
  const url = spare?.url ?? (await newPostgresDatabase());
  const cleaner = spare?.cleaner ?? (await connect(url));
  onTestFinished(async () => {
    await emptyTables(cleaner);
    emptied.push({ url, cleaner });
  });
  return url;
}

export async function databaseSettings() {
  return server ? { DATABASE_URL: await borrowPostgresDatabase(), MASTER_KEY: randomBytes(32).toString("base64") } : {};
}

let watched: Set<Promise<unknown>> | undefined;

async function watchQueries() {
  const { prototype } = (await import("pg")).default.Client;
  if (watched) return watched;
  const [underWay, query] = [(watched = new Set()), prototype.query];
  prototype.query = function (...args) {
    const answer = query.apply(this, args);
    underWay.add(answer);
    return answer.finally(() => underWay.delete(answer));
  };
  return underWay;
}

/** The statements that make a copy of a newly migrated SQLite database. */
async function dumpMigrated() {
  const db = await openDatabase(":memory:");
  const rowsOf = async (query: string) => (await sql.raw(query).execute(db)).rows;
  const parts = await rowsOf("select type, name, sql from sqlite_master where name not like 'sqlite_%' order by rowid");
  const statements = parts.map((part) => part.sql);
  for (const { name } of parts.filter(({ type }) => type === "table")) {
    const columns = await rowsOf(`select name from pragma_table_info('${name}')`);
    const literals = columns.map((column) => `quote("${column.name}")`).join(" || ',' || ");
    for (const { row } of await rowsOf(`select ${literals} as row from "${name}"`))
      statements.push(`insert into "${name}" values (${row})`);
  }
  await db.destroy();
  return `begin; ${statements.join(";")}; commit`;
}

let migratedDump: Promise<string> | undefined;

/** The same as `openDatabase(":memory:")`, with the migrations run only once for all tests. */
async function openMemoryDatabase(): Promise<Database> {
  const file = openFile(":memory:");
  file.exec(await (migratedDump ??= dumpMigrated()));
  return new Kysely({ dialect: sqliteDialect(file) });
}

/** On PostgreSQL, virtual time stands still while a query is on its way. */
export async function openTestDatabase(clock: VirtualClock) {
  if (!server) return openMemoryDatabase();
  const { LeaseClient } = await import("../../server/store/lease");
  const term = (await (await LeaseClient.connect(await borrowPostgresDatabase(), new VirtualClock())).claim())!;
  onTestFinished(() => term.end());
  const underWay = await watchQueries();
  clock.settle = async () => {
    for (await nextTurn(); underWay.size > 0; await nextTurn()) await Promise.allSettled(underWay);
  };
  return term.db;
}
