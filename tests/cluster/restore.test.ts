import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { LeaseClient } from "../../server/store/lease";
import { onceAfterRestore } from "../../server/store/restore-mark";
import { newPostgresDatabase } from "../support/test-database";
import { VirtualClock } from "../support/virtual-clock";
import { searchPath } from "./support/servers";

async function seemsRestored(url: string) {
  const term = (await (await LeaseClient.connect(url, new VirtualClock())).claim())!;
  let restored = false;
  await onceAfterRestore(term.db, async () => void (restored = true));
  await term.end();
  return restored;
}

test("a database that pg_restore has filled is known as restored, once", async () => {
  const url = await newPostgresDatabase();
  expect([await seemsRestored(url), await seemsRestored(url)]).toEqual([false, false]);
  const env = { PATH: searchPath() };
  const input = execFileSync("pg_dump", ["--format=custom", url], { env });
  execFileSync("pg_restore", ["--clean", "--dbname", url], { env, input });
  expect([await seemsRestored(url), await seemsRestored(url)]).toEqual([true, false]);
});
