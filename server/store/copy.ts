import { createHash } from "node:crypto";
import { type Kysely, sql } from "kysely";
import type { Database } from "./database";
import { withoutNul } from "./postgres";
import { copyMark } from "./restore-mark";

type Row = Record<string, unknown>;
type AnyTables = Kysely<Record<string, Row>>;

interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

export interface Progress {
  table: string;
  step: "copied" | "verified";
  rows: number;
  of: number;
}

/** A statement takes at most 65,535 values. */
const BATCH_ROWS = 500;

/** A sum of the rows' hashes, so that the two sides need not be read in one order. */
class Digest {
  rows = 0;
  sum = 0n;

  constructor(private readonly table: Table) {}

  add(rows: Row[]): void {
    for (const row of rows) {
      const content = JSON.stringify(this.table.columns.map(({ name }) => row[name]));
      this.sum += BigInt(`0x${createHash("sha256").update(content).digest("hex")}`);
    }
    this.rows += rows.length;
  }
}

/** In the order that they were made, which puts each after those that it refers to. */
async function tablesOf(source: AnyTables): Promise<Table[]> {
  const { rows } = await sql<{ name: string }>`select name from sqlite_master
    where type = 'table' and name not like 'sqlite_%' and name not like 'kysely_%' order by rowid`.execute(source);
  const describe = async ({ name }: { name: string }): Promise<Table> => {
    const columns = sql<Table["columns"][number]>`select name, lower(type) as type from pragma_table_info(${name})`;
    return { name, columns: (await columns.execute(source)).rows };
  };
  return Promise.all(rows.map(describe));
}

async function countOf(db: AnyTables, { name }: Table): Promise<number> {
  return (
    await db
      .selectFrom(name)
      .select(sql<number>`count(*)`.as("rows"))
      .executeTakeFirstOrThrow()
  ).rows;
}

async function* batchesOf(source: AnyTables, { name, columns }: Table): AsyncGenerator<Row[]> {
  // libsql ends text at a NUL, so text is read as its bytes.
  const selected = columns.map(({ name, type }) =>
    (type === "text" ? sql`cast(${sql.id(name)} as blob)` : sql.id(name)).as(name),
  );
  const decoded = (value: unknown): unknown =>
    typeof value === "object" && value !== null ? withoutNul(Buffer.from(value as ArrayBuffer).toString()) : value;
  for (let after: unknown = Number.MIN_SAFE_INTEGER; ;) {
    const page = source.selectFrom(name).select(selected).select("rowid as _rowid").where("rowid", ">", after);
    const rows = await page.orderBy("rowid").limit(BATCH_ROWS).execute();
    if (rows.length === 0) return;
    after = rows.at(-1)?._rowid;
    yield rows.map((row) => Object.fromEntries(columns.map(({ name }) => [name, decoded(row[name])])));
  }
}

async function verify(target: AnyTables, table: Table, sent: Digest, report: (rows: number) => void): Promise<void> {
  const stored = new Digest(table);
  await sql`declare copied cursor for select * from ${sql.id(table.name)}`.execute(target);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(BATCH_ROWS)} from copied`.execute(target);
    if (rows.length === 0) break;
    stored.add(rows);
    report(stored.rows);
  }
  await sql`close copied`.execute(target);
  if (stored.sum !== sent.sum) throw new Error(`The copy of ${table.name} differs from its source. Nothing was kept.`);
}

/** Copies every table and reads it back, in one transaction. Resolves with the number of rows. */
export async function copyDatabase(
  sqlite: Database,
  postgres: Database,
  report: (progress: Progress) => void,
): Promise<number> {
  const source = sqlite as unknown as AnyTables;
  const tables = await tablesOf(source);
  return (postgres as unknown as AnyTables).transaction().execute(async (target) => {
    for (const table of tables) {
      if ((await countOf(target, table)) > 0)
        throw new Error(`The PostgreSQL database is not empty: ${table.name} has rows. Copy into a new database.`);
    }
    let total = 0;
    for (const table of tables) {
      const sent = new Digest(table);
      const of = await countOf(source, table);
      for await (const rows of batchesOf(source, table)) {
        await target.insertInto(table.name).values(rows).execute();
        sent.add(rows);
        report({ table: table.name, step: "copied", rows: sent.rows, of });
      }
      if (sent.rows !== of) throw new Error(`Only ${sent.rows} of ${of} rows of ${table.name} could be read.`);
      await verify(target, table, sent, (rows) => report({ table: table.name, step: "verified", rows, of }));
      total += of;
    }
    await copyMark(sqlite, target);
    return total;
  });
}
