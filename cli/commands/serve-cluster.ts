import { systemClock } from "../../protocol/base/clock";
import { COMMAND } from "../../server/base/command-name";
import { createLog } from "../../server/base/log";
import { secretsIn } from "../../server/base/redaction";
import { NatsBus } from "../../server/cluster/nats-bus";
import { environmentSchema, readConfig } from "../config";
import { openLog } from "../process/server-log";
import { closeOnExit } from "../process/shutdown";
import type { Environment } from "../settings/environment";
import { readSettings } from "../settings/settings";
import { readAccessSettings } from "../wiring/access-settings";
import { startApi } from "../wiring/cluster-api";
import { type ClusterSettings, readClusterSettings, type Role } from "../wiring/cluster-settings";
import { browsable, withCleanUps } from "../wiring/lifetime";

async function runApi(
  env: Environment,
  nats: NonNullable<ClusterSettings["NATS_URL"]>,
  webRoot: string,
): Promise<void> {
  const settings = readSettings(environmentSchema.pick({ HOST: true, PORT: true, LOG_LEVEL: true }), env);
  const log = createLog(settings.LOG_LEVEL, process.stderr, secretsIn(env));
  const api = await withCleanUps(async (defer) => {
    const bus = await NatsBus.open(nats, systemClock, log);
    defer(() => bus.close());
    return { url: await startApi({ host: settings.HOST, port: settings.PORT, env }, { bus, log, webRoot }, defer) };
  });
  closeOnExit(() => api.close(), log);
  console.log(`Mintwire's API is live, and relays to the active engine.\nOpen ${browsable(api.url)}`);
}

/** A live server on PostgreSQL: an API process, an engine or, with no role, both. */
export async function serveCluster(env: Environment, role: Role | undefined, webRoot: string): Promise<void> {
  const { NATS_URL: nats } = readClusterSettings(env, role);
  if (role === "api" && nats) return runApi(env, nats, webRoot);

  const [{ prepareLive }, { startCandidate }, { preloadVenues }, links] = await Promise.all([
    import("../data/first-run"),
    import("../wiring/cluster-engine"),
    import("../../server/venues/preload"),
    import("../owner-link"),
  ]);
  prepareLive(env);
  const config = readConfig(env, "live");
  const log = openLog(config);
  preloadVenues();
  const server = await startCandidate(config, log, role ? undefined : { webRoot });
  closeOnExit(() => server.close(), log);

  const address =
    readAccessSettings(env).PUBLIC_URL?.origin ?? browsable(server.url ?? `http://127.0.0.1:${config.port}`);
  links.rememberAddress(config.dataFolder, address);
  console.log("Mintwire is live, and trades real money. This engine serves while it holds the lease.");
  void server.firstTerm.then(
    async ({ telegram, masterKey }) => {
      console.log(role ? "This engine is active." : `Open ${address}`);
      if (telegram.method === null) console.log(await links.describeOwnerLink(address, masterKey));
      console.log(`For a new owner link at any time, run: ${COMMAND} owner-link`);
    },
    () => undefined,
  );
  await server.ended;
}
