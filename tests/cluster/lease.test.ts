import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { sql } from "kysely";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { DatabaseLost } from "../../server/base/database-lost";
import { LeaseClient } from "../../server/store/lease";
import { enterPractice } from "../support/api-client";
import { startRig } from "../support/rig";
import { startStack } from "../support/stack";
import { newPostgresDatabase } from "../support/test-database";
import { VirtualClock } from "../support/virtual-clock";

const LAPSE = "update lease set expires_at = now() - interval '1 s'";
const halt = (user_id: string) => ({ user_id, halted_at: "now" });

async function session(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

/** Its clock stands still, so it never renews. */
async function claim(url: string) {
  const candidate = await LeaseClient.connect(url, new VirtualClock());
  onTestFinished(() => candidate.connection.close());
  return candidate.claim();
}

test("of candidates that start together on an empty database one wins, and the next follows when it lets go", async () => {
  const url = await newPostgresDatabase();
  const terms = (await Promise.all([1, 2, 3, 4].map(() => claim(url)))).filter((term) => term !== undefined);
  expect(terms).toMatchObject([{ epoch: 1 }]);
  await terms[0]!.end();
  expect(await claim(url)).toMatchObject({ epoch: 2 });
});

test("writes that nobody waits for are finished before the lease is given up", async () => {
  const url = await newPostgresDatabase();
  const term = (await claim(url))!;
  for (const name of ["a", "b"]) void term.db.insertInto("halts").values(halt(name)).execute();
  await term.end();
  expect(await (await claim(url))!.db.selectFrom("halts").selectAll().execute()).toHaveLength(2);
});

test("an engine keeps its long lease while it loads, but not once it has died", async () => {
  const url = await newPostgresDatabase();
  const [loading, watcher] = [await LeaseClient.connect(url, new VirtualClock()), await session(url)];
  const standby = await LeaseClient.connect(url, new VirtualClock());
  onTestFinished(() => standby.connection.close());
  await loading.claim();
  expect(await standby.claim()).toBeUndefined();
  expect((await watcher.query("select from lease where expires_at > now() + interval '10 s'")).rowCount).toBe(1);

  loading.connection.close();
  await expect.poll(() => standby.claim(), { timeout: 10_000, interval: 250 }).toMatchObject({ epoch: 2 });
});

test("every table refuses a writer with an old epoch, or with none", async () => {
  const url = await newPostgresDatabase();
  const [{ db }, writer] = [(await claim(url))!, await session(url)];
  const tables = (await db.introspection.getTables()).map(({ name }) => name).filter((name) => name !== "lease");
  expect(tables).toEqual(expect.arrayContaining(["orders", "fills", "wallets", "guards"]));
  const refuseAll = async () => {
    for (const name of tables) await expect(writer.query(`delete from ${name}`), name).rejects.toThrow(/the lease/);
  };
  await refuseAll();
  await writer.query("set mintwire.epoch = 1; delete from orders");
  await writer.query(LAPSE);
  await claim(url);
  await refuseAll();
});

test("an engine that does not know it was deposed stores no order, and sends nothing", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  expect((await rig.buy(mint)).status).toBe("filled");
  const sent = rig.node.callsOf("sendTransaction").length + rig.jito.requests.length;
  await sql`update lease set epoch = epoch + 1`.execute(rig.db);
  await expect(rig.place({ side: "buy", tokenAddress: mint })).rejects.toThrow(/only the holder of the lease/);
  expect(sent).toBeGreaterThan(0);
  expect(rig.node.callsOf("sendTransaction").length + rig.jito.requests.length).toBe(sent);
});

test("a takeover waits for a write that has passed the fence, so the new engine reads it", async () => {
  const url = await newPostgresDatabase();
  await claim(url);
  const [writer, watcher] = [await session(url), await session(url)];
  await writer.query("set mintwire.epoch = 1; begin; insert into halts values ('late', 'now')");
  // A renewal is not held up, which this change to the same column shows.
  await watcher.query(LAPSE);
  const takeover = claim(url);
  const waiting = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  await expect.poll(async () => (await watcher.query(waiting)).rowCount).toBe(1);
  await writer.query("commit");
  expect(await (await takeover)!.db.selectFrom("halts").selectAll().execute()).toEqual([halt("late")]);
});

test("an engine that froze inside a transaction does not block the takeover, and cannot commit afterwards", async () => {
  const url = await newPostgresDatabase();
  const frozen = (await claim(url))!;
  const transaction = await frozen.db.startTransaction().execute();
  await transaction.insertInto("halts").values(halt("same row")).execute();
  await (await session(url)).query(LAPSE);
  const { db } = (await claim(url))!;
  await db.insertInto("halts").values(halt("same row")).execute();
  await expect(transaction.commit().execute()).rejects.toThrow(DatabaseLost);
  expect(await frozen.over).toMatch(/terminat/);
});

test("text, numbers and the order of queries are as on SQLite, whatever the database's collation", async () => {
  const { db } = (await claim(await newPostgresDatabase()))!;
  const names = ["a", "B", "_c", "-d", "é", "nul\0byte"];
  const writes = names.map((name) => db.insertInto("halts").values(halt(name)).execute());
  const read = await db.selectFrom("halts").select("user_id").orderBy("user_id").execute();
  await Promise.all(writes);
  expect(read.map(({ user_id }) => user_id)).toEqual(["-d", "B", "_c", "a", "nul\uFFFDbyte", "é"]);
  await expect(db.insertInto("halts").values(halt("a")).execute()).rejects.toThrow(/duplicate key/);
  const { rows } = await sql`select count(*), sum(3000000000) from halts`.execute(db);
  expect(rows).toEqual([{ count: 6, sum: 18_000_000_000 }]);
});

/** What PostgreSQL says as it dies with a commit written, but perhaps not flushed. */
function panic() {
  const fields = Buffer.from("SPANIC\0C58030\0Mcould not fdatasync file\0\0");
  return Buffer.concat([Buffer.from([0x45, 0, 0, 0, 4 + fields.length]), fields]);
}

/** Passes everything on. Once, after `statement` has gone by, it lets the commit through and loses the reply. */
async function loseReplyTo(databaseUrl: string, statement: string, commit: string, lastWords: Buffer | string) {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const proxy = { url: "", lost: false };
  const server = createServer((engine) => {
    const postgres = connect(port, "127.0.0.1");
    let [seen, committing] = [false, false];
    engine.on("data", (bytes) => {
      seen ||= bytes.includes(statement);
      committing = seen && !proxy.lost && bytes.includes(commit);
      postgres.write(bytes);
    });
    postgres.on("data", (bytes) => {
      if (!committing) return void engine.write(bytes);
      proxy.lost = true;
      engine.end(lastWords);
      postgres.destroy();
    });
    for (const end of [engine, postgres]) end.on("error", () => {}).on("close", () => [engine.end(), postgres.end()]);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  url.port = String((server.address() as AddressInfo).port);
  return Object.assign(proxy, { url: url.href });
}

const INSERT = 'insert into "orders"';
const UNCERTAIN = { status: 504, body: { code: "service.uncertain" } };

test.each([
  ["storing an order is lost", INSERT, INSERT, "", UNCERTAIN],
  ["storing an order is PostgreSQL's panic", INSERT, INSERT, panic(), UNCERTAIN],
  ["settling an order is lost", 'update "orders"', "commit", "", { status: 200, body: { status: "pending" } }],
])("when the reply to %s, it is not refused, and fills once", async (_, statement, commit, lastWords, answer) => {
  const proxy = await loseReplyTo(await newPostgresDatabase(), statement, commit, lastWords);
  const { url, drills, net, logLines } = await startStack({ env: { DATABASE_URL: proxy.url } });
  const client = await enterPractice(url);
  const [{ walletAddress }] = await client.get("/wallets");
  const { mint } = drills.launch({ symbol: "LOST" });
  const before = net.world.chain.recordsMentioning(walletAddress).length;

  const request = { tradeId: "once", side: "buy", tokenAddress: mint };
  expect(await client.call("POST", "/orders", request)).toMatchObject(answer);
  await expect.poll(() => client.get("/orders")).toMatchObject([{ tradeId: "once", status: "filled" }]);
  expect(proxy.lost).toBe(true);
  await expect.poll(async () => (await client.call("POST", "/orders", request)).body.status).toBe("filled");
  expect(net.world.chain.recordsMentioning(walletAddress)).toHaveLength(before + 1);
  const held = net.world.floor.holding(net.world.floor.coins.get(mint)!, walletAddress);
  expect(await client.get("/positions")).toMatchObject([{ balanceRaw: String(held), unknownCostRaw: "0" }]);
  logLines.splice(0, Infinity, ...logLines.filter((line) => !line.includes("DatabaseLost")));
});
