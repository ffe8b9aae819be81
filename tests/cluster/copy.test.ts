import { readFileSync } from "node:fs";
import { sql } from "kysely";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../cli/config";
import { databaseFile, masterKeyFile } from "../../cli/data/data-folder";
import { startServer } from "../../cli/wiring/server";
import { copyDatabase } from "../../server/store/copy";
import { openDatabase } from "../../server/store/database";
import { LeaseClient } from "../../server/store/lease";
import { apiClient } from "../support/api-client";
import { runCommand } from "../support/command";
import { startNet } from "../support/stack";
import { strictLog } from "../support/strict-log";
import { tempFolder } from "../support/temp-folder";
import { newPostgresDatabase } from "../support/test-database";
import { VirtualClock } from "../support/virtual-clock";

async function emptyPair() {
  const url = await newPostgresDatabase();
  const term = (await (await LeaseClient.connect(url, new VirtualClock())).claim())!;
  onTestFinished(() => term.end());
  return { url, source: await openDatabase(":memory:"), target: term.db };
}

test("a copied installation keeps its session, wallet, orders and position, which still sells", async () => {
  const [net, folder, DATABASE_URL] = [await startNet(), tempFolder(), await newPostgresDatabase()];
  onTestFinished(folder.remove);
  const env = { ...net.env, DATA_DIR: folder.path, PORT: "0" };
  const copy = () => runCommand(["copy-to-postgres"], { DATA_DIR: folder.path, DATABASE_URL });
  expect(copy()).toMatchObject({ status: 1, stderr: expect.stringContaining("There is no database at") });

  const config = readConfig(env, "live");
  const first = await startServer(config, strictLog());
  onTestFinished(() => first.close());
  const { users, wallets, vault, sessions } = first.engine;
  const { id } = await users.admit("owner", { username: "Owner", photoUrl: null });
  net.world.chain.fund((await wallets.add(id, "Épargne 👀", vault.generate())).address, 5_000_000_000n);
  const { accessToken } = await sessions.begin(id);
  const { mint } = net.world.drills.launch({ symbol: "MOVE" });
  const stateAt = (url: string) =>
    Promise.all(["/wallets", "/orders", "/settings"].map(apiClient(url, accessToken).get));
  const bought = await (await apiClient(first.url, accessToken).socket()).trade({ side: "buy", tokenAddress: mint });
  const before = await stateAt(first.url);
  expect(copy()).toMatchObject({ status: 1, stderr: expect.stringContaining("another Mintwire is using it") });
  await first.close();

  const sqliteBytes = readFileSync(databaseFile(config.dataFolder)).length;
  const { status, stdout } = copy();
  expect(stdout).toMatch(/orders: copied 1 of 1\norders: verified 1 of 1\n[^]*Copied and verified \d+ rows/);
  expect(status).toBe(0);
  expect(readFileSync(databaseFile(config.dataFolder))).toHaveLength(sqliteBytes);
  expect(copy()).toMatchObject({ status: 1, stderr: expect.stringContaining("is not empty") });

  const MASTER_KEY = readFileSync(masterKeyFile(config.dataFolder), "utf8").trim();
  const second = await startServer(readConfig({ ...env, DATABASE_URL, MASTER_KEY }, "live"), strictLog());
  onTestFinished(() => second.close());
  expect(await stateAt(second.url)).toEqual(before);
  const socket = await apiClient(second.url, accessToken).socket();
  const sold = await socket.trade({ side: "sell", tokenAddress: mint, amount: 100 });
  expect(sold).toMatchObject({ status: "filled", amountIn: bought.fill!.tokensRaw });
});

test("every table is copied, over many batches, with large numbers and odd text", async () => {
  const { source, target } = await emptyPair();
  const tables = await source.introspection.getTables();
  const ROWS = 520;
  // Each row has one value in all its text columns and one in all its numbers, so every foreign key holds.
  await sql`pragma foreign_keys = off`.execute(source);
  for (const { name, columns } of tables) {
    const valueOf = (type: string, at: number) => (/text/i.test(type) ? `${at} '👀'\0\\` : 2 ** 40 + at);
    const rows = Array.from({ length: ROWS }, (_, at) =>
      Object.fromEntries(columns.map((column) => [column.name, valueOf(column.dataType, at)])),
    );
    await source.insertInto(name).values(rows).execute();
  }
  const verified = new Set();
  const total = await copyDatabase(source, target, ({ table, step, rows }) => {
    if (step === "verified" && rows === ROWS) verified.add(table);
  });
  expect(total).toBe(ROWS * tables.length);
  expect(verified).toEqual(new Set(tables.map(({ name }) => name)));
  const last = target.selectFrom("fills").select(["slot", "mint"]).orderBy("slot", "desc");
  expect(await last.executeTakeFirst()).toEqual({ slot: 2 ** 40 + 519, mint: "519 '👀'\uFFFD\\" });
});

// The copy's own check compares with what it read, so it could not see a misreading.
test("empty text stays empty, and null stays null", async () => {
  const { source, target } = await emptyPair();
  const texts = { id: "a", identity: "\uFEFFb", username: "", settings: "{}", created_at: "007" };
  const user = { ...texts, photo_url: "", primary_wallet_id: null };
  await source.insertInto("users").values(user).execute();
  await copyDatabase(source, target, () => {});
  expect(await target.selectFrom("users").selectAll().execute()).toEqual([user]);
});

test("a copy whose content differs is thrown away, though its count is right", async () => {
  const { url, source, target } = await emptyPair();
  await source.insertInto("installation").values({ name: "a", value: "b" }).execute();
  await source.insertInto("halts").values({ user_id: "a", halted_at: "b" }).execute();
  const admin = new pg.Client(url);
  await admin.connect();
  await admin.query(`create function spoil() returns trigger language plpgsql as
      'begin new.halted_at = upper(new.halted_at); return new; end';
    create trigger spoil before insert on halts for each row execute function spoil()`);
  await admin.end();
  await expect(copyDatabase(source, target, () => {})).rejects.toThrow("The copy of halts differs");
  expect(await target.selectFrom("installation").selectAll().execute()).toEqual([]);
});
