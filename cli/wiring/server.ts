import { buildApp } from "../../server/api/app";
import type { Log } from "../../server/base/log";
import { openDatabase } from "../../server/store/database";
import type { Config } from "../config";
import { databaseFile, loadMasterKey } from "../data/data-folder";
import { connectEngine } from "./connect-engine";
import type { Engine } from "./engine";
import { listen, withCleanUps } from "./lifetime";

export interface RunningServer {
  url: string;
  engine: Engine;
  close(): Promise<void>;
}

/** Resolves once it holds the lease. */
async function startOnPostgres(config: Config, log: Log, webRoot?: string): Promise<RunningServer> {
  const server = await (await import("./cluster-engine")).startCandidate(config, log, { webRoot });
  return { url: server.url ?? "", engine: await server.firstTerm, close: () => server.close() };
}

/** The API and the engine in one process. */
export function startServer(config: Config, log: Log, webRoot?: string): Promise<RunningServer> {
  if (config.env.DATABASE_URL !== undefined) return startOnPostgres(config, log, webRoot);
  const { host, dataFolder } = config;
  return withCleanUps(async (defer) => {
    const masterKey = loadMasterKey(config);
    const db = await openDatabase(databaseFile(dataFolder));
    defer(() => db.destroy());
    const engine = await connectEngine(config, { db, masterKey, dataFolder, log }, defer);
    const app = await buildApp(engine, { webRoot, ownNames: [host], finishOrders: () => engine.trades.close() });
    return { url: await listen(app, config, defer), engine };
  });
}
