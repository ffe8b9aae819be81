import { execFileSync } from "node:child_process";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { copyDatabase } from "../../server/store/copy";
import { openDatabase } from "../../server/store/database";
import { LeaseClient } from "../../server/store/lease";
import { onceAfterRestore } from "../../server/store/restore-mark";
import { newPostgresDatabase } from "../support/test-database";
import { VirtualClock } from "../support/virtual-clock";
import { searchPath, startPostgres } from "./support/servers";

const claim = async (url: string) => (await (await LeaseClient.connect(url, new VirtualClock())).claim())!;

function restore(from: string, to: string, ...flags: string[]) {
  const env = { PATH: searchPath() };
  const input = execFileSync("pg_dump", ["--format=custom", from], { env });
  execFileSync("pg_restore", [...flags, "--dbname", to], { env, input });
}

async function seemsRestored(url: string) {
  const term = await claim(url);
  let restored = false;
  await onceAfterRestore(term.db, async () => void (restored = true));
  await term.end();
  return restored;
}

test("a database that pg_restore has filled is known as restored, once", async () => {
  const url = await newPostgresDatabase();
  expect([await seemsRestored(url), await seemsRestored(url)]).toEqual([false, false]);
  restore(url, url, "--clean");
  expect([await seemsRestored(url), await seemsRestored(url)]).toEqual([true, false]);
});

test("so is one restored into a new cluster for the second time, where its tables get the same ids", async () => {
  let url = await newPostgresDatabase();
  await seemsRestored(url);
  for (const time of ["first", "second"]) {
    const cluster = await startPostgres({ fsync: false });
    onTestFinished(cluster.remove);
    const next = await newPostgresDatabase(cluster.url);
    restore(url, next);
    url = next;
    expect([await seemsRestored(url), await seemsRestored(url)], time).toEqual([true, false]);
  }
});

test.each([0, 1])("a copy from SQLite is a restore only if its source bears the mark (%i)", async (mark) => {
  const url = await newPostgresDatabase();
  const source = await openDatabase(":memory:");
  await sql`pragma user_version = ${sql.lit(mark)}`.execute(source);
  const term = await claim(url);
  await copyDatabase(source, term.db, () => {});
  await term.end();
  expect([await seemsRestored(url), await seemsRestored(url)]).toEqual([mark === 1, false]);
});
