import pg from "pg";
import { test } from "vitest";
import { MASTER_KEY, readFixture, readJsonFixture } from "../released/fixtures";
import { expectWholeAndTrading, releasedFolder, reopen } from "../released/reopen";
import { newPostgresDatabase } from "../support/test-database";

test("the release's PostgreSQL data opens whole, and its stops, resting buy, session and API key work", async () => {
  const DATABASE_URL = await newPostgresDatabase();
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  await client.query(String(readFixture("postgres.sql"))).finally(() => client.end());

  const user = readJsonFixture("postgres-user.json");
  await expectWholeAndTrading(
    user,
    await reopen(user, "live", { DATA_DIR: releasedFolder(), DATABASE_URL, MASTER_KEY }),
  );
});
