import { messageOf } from "../../protocol/base/errors";
import { connectToAny, Misconfigured, type NatsServer } from "../../server/cluster/nats-connection";
import { Postgres } from "../../server/store/postgres";
import type { Environment } from "../settings/environment";
import { readClusterSettings } from "../wiring/cluster-settings";
import type { Check } from "./service-checks";

async function checkPostgres(url: string): Promise<string> {
  const { db } = await Postgres.connect(url);
  try {
    return `reachable, with ${(await db.introspection.getTables()).length} tables`;
  } finally {
    await db.destroy();
  }
}

/** Checks each server separately. Otherwise a misconfigured one would show only after the others had failed. */
async function checkNats(server: NatsServer): Promise<string> {
  const connection = await connectToAny([server]).catch((error: unknown) => {
    throw error instanceof Misconfigured ? error : new Error(`${messageOf(error)} Check NATS_URL.`);
  });
  await connection.close();
  return "reachable, and asks for credentials";
}

export function clusterChecks(environment: Environment): Check[] {
  const { DATABASE_URL, NATS_URL: servers = [] } = readClusterSettings(environment);
  const checks: Check[] = [];
  if (DATABASE_URL) checks.push(["PostgreSQL", () => checkPostgres(DATABASE_URL)]);
  for (const [index, server] of servers.entries())
    checks.push([servers.length > 1 ? `NATS ${index + 1}` : "NATS", () => checkNats(server)]);
  return checks;
}
