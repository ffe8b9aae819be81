import { systemClock } from "../protocol/clock";
import { NatsBus } from "../server/cluster/nats-bus";
import { createLog } from "../server/log";
import { Postgres } from "../server/store/postgres";
import type { Environment } from "./environment";
import type { Check } from "./service-checks";
import { type ClusterSettings, readClusterSettings } from "./wiring/cluster-settings";

async function checkPostgres(url: string): Promise<string> {
  const { db } = await Postgres.connect(url);
  try {
    return `reachable, with ${(await db.introspection.getTables()).length} tables`;
  } finally {
    await db.destroy();
  }
}

async function checkNats(address: NonNullable<ClusterSettings["NATS_URL"]>): Promise<string> {
  const bus = await NatsBus.open(address, systemClock, createLog("silent"));
  const { up } = bus;
  await bus.close();
  if (!up) throw new Error("It cannot be reached. Check NATS_URL.");
  return "reachable, and asks for credentials";
}

export function clusterChecks(environment: Environment): Check[] {
  const { DATABASE_URL, NATS_URL } = readClusterSettings(environment);
  const checks: Check[] = [];
  if (DATABASE_URL) checks.push(["PostgreSQL", () => checkPostgres(DATABASE_URL)]);
  if (NATS_URL) checks.push(["NATS", () => checkNats(NATS_URL)]);
  return checks;
}
