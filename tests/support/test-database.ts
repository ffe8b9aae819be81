import { randomBytes } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { openDatabase } from "../../server/store/database";
import { VirtualClock } from "./virtual-clock";

/** Set by the cluster tests, which have started this server. Without it, tests run on SQLite. */
const server = process.env.TEST_POSTGRES_URL;

/** Its collation is a language's, as most operators' is, and unlike SQLite's. */
export async function newPostgresDatabase(serverUrl = server!) {
  const { default: pg } = await import("pg");
  const name = `test_${randomBytes(6).toString("hex")}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`create database ${name} template template0 locale_provider icu icu_locale 'en'`);
  await client.end();
  return new URL(`/${name}`, serverUrl).href;
}

export async function databaseSettings() {
  return server ? { DATABASE_URL: await newPostgresDatabase(), MASTER_KEY: randomBytes(32).toString("base64") } : {};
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

/** On PostgreSQL, virtual time stands still while a query is on its way. */
export async function openTestDatabase(clock: VirtualClock) {
  if (!server) return openDatabase(":memory:");
  const { LeaseClient } = await import("../../server/store/lease");
  const term = (await (await LeaseClient.connect(await newPostgresDatabase(), new VirtualClock())).claim())!;
  onTestFinished(() => term.end());
  const underWay = await watchQueries();
  clock.settle = async () => {
    for (await nextTurn(); underWay.size > 0; await nextTurn()) await Promise.allSettled(underWay);
  };
  return term.db;
}
