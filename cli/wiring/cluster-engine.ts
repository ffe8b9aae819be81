import { existsSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { systemClock } from "../../protocol/base/clock";
import { buildApp } from "../../server/api/app";
import type { Log } from "../../server/base/log";
import { type Bus, LocalBus } from "../../server/cluster/bus";
import { serveOnBus } from "../../server/cluster/engine-side";
import { NatsBus } from "../../server/cluster/nats-bus";
import { Standby } from "../../server/cluster/standby";
import type { Database } from "../../server/store/database";
import type { LeaseTerm } from "../../server/store/lease";
import { checkMasterKey } from "../../server/wallets/vault";
import type { Config } from "../config";
import { loadMasterKey, masterKeyFile } from "../data/data-folder";
import { startApi } from "./cluster-api";
import { readClusterSettings } from "./cluster-settings";
import { connectEngine } from "./connect-engine";
import type { Engine } from "./engine";
import { withCleanUps } from "./lifetime";

interface Candidacy {
  /** Where its own API listens, if it has one. */
  url: string | undefined;
  firstTerm: Promise<Engine>;
  /** Resolves once it is closed. On a fault that retrying cannot fix, it closes and rejects. */
  ended: Promise<void>;
  close(): Promise<void>;
}

/** MASTER_KEY is required, since a generated key would differ from the other engines'. */
function sharedMasterKey(config: Config): Buffer {
  if (config.masterKey !== undefined || existsSync(masterKeyFile(config.dataFolder))) return loadMasterKey(config);
  throw new Error(
    "With DATABASE_URL, set MASTER_KEY: the same on every engine. For a new installation: openssl rand -base64 32",
  );
}

/** The first engine on a database records the key's fingerprint once it holds the lease. */
export async function checkIfRecorded(db: Database, masterKey: Buffer): Promise<void> {
  if (!(await db.introspection.getTables()).some(({ name }) => name === "installation")) return;
  if (await db.selectFrom("installation").select("name").executeTakeFirst()) await checkMasterKey(db, masterKey);
}

function serveTerm(
  term: LeaseTerm,
  config: Config,
  { bus, ...given }: { bus: Bus; masterKey: Buffer; log: Log },
): Promise<{ engine: Engine; close(): Promise<void> }> {
  return withCleanUps(async (defer) => {
    const engine = await connectEngine(config, { ...given, db: term.db }, defer);
    const app = await buildApp(engine, { ownNames: "checked already" });
    defer(() => app.close());
    await app.ready();
    await term.started();
    defer(serveOnBus(app, engine, bus, term.epoch));
    // On shutdown, wait for orders in progress to be answered. An engine that has lost the lease cannot answer them.
    defer(() => Promise.race([term.over, engine.trades.close().then(() => nextTurn())]));
    return { engine };
  });
}

/** An engine on PostgreSQL. With `api`, the process also serves the browser, even while it does not hold the lease. */
export async function startCandidate(config: Config, log: Log, api?: { webRoot?: string }): Promise<Candidacy> {
  const { DATABASE_URL: databaseUrl = "", NATS_URL: nats } = readClusterSettings(config.env);
  const masterKey = sharedMasterKey(config);
  let announce: (engine: Engine) => void = () => undefined;
  const active = new Promise<Engine>((resolve) => (announce = resolve));
  const { standby, ...started } = await withCleanUps(async (defer) => {
    const bus = nats ? await NatsBus.open(nats, systemClock, log) : new LocalBus();
    defer(() => bus.close());
    const standby = new Standby({
      databaseUrl,
      bus,
      clock: systemClock,
      log,
      vet: (db) => checkIfRecorded(db, masterKey),
      async serve(term) {
        const serving = await serveTerm(term, config, { bus, masterKey, log });
        announce(serving.engine);
        return serving;
      },
    });
    defer(() => standby.stop());
    return { standby, url: api && (await startApi(config, { ...api, bus, log }, defer)) };
  });
  const ended = standby.run().catch(async (error: unknown) => {
    await started.close();
    throw error;
  });
  return { ...started, ended, firstTerm: Promise.race([active, ended.then(() => active)]) };
}
