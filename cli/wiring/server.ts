import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { systemClock } from "../../protocol/clock";
import { buildApp } from "../../server/api/app";
import { httpTransport } from "../../server/chain/http-transport";
import { jitoOverHttp } from "../../server/chain/jito";
import { NodeSocket } from "../../server/chain/node-socket";
import type { Log } from "../../server/log";
import { UntrustedWeb } from "../../server/media/untrusted-web";
import { openDatabase } from "../../server/store/database";
import type { Config } from "../config";
import { loadMasterKey } from "../data-folder";
import { type Engine, startEngine } from "./engine";
import { connectJupiter } from "./jupiter";

export interface RunningServer {
  url: string;
  engine: Engine;
  close(): Promise<void>;
}

/** Connects the engine to the real network and disk, and serves it. */
export async function startServer(config: Config, log: Log, webRoot?: string): Promise<RunningServer> {
  const { mode, host, port, dataFolder } = config;
  const clock = systemClock;
  const cleanUps: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  try {
    const masterKey = loadMasterKey(config, (path) => {
      if (mode === "live")
        log.warn({ path }, "A master key was made. Back it up now: without it, every wallet is lost.");
    });
    const db = await openDatabase(join(dataFolder, "mintwire.db"));
    cleanUps.push(() => db.destroy());
    const jupiterTransport = connectJupiter(config.env);
    const nodes = config.rpcUrls.map(httpTransport);
    const jitoTransport = jitoOverHttp(config.jito);
    const subscriptions = new NodeSocket(config.wsUrls, clock, log);
    const web = new UntrustedWeb(config.ipfsGateways);
    cleanUps.push(
      () => Promise.all([...nodes, jitoTransport, jupiterTransport, web].map((client) => client.close())),
      () => subscriptions.close(),
    );

    const engine = await startEngine({
      mode,
      env: config.env,
      masterKey,
      db,
      transports: nodes.map(({ call }) => call),
      jitoTransport,
      jupiterTransport,
      subscriptions,
      dataFolder,
      web,
      clock,
      log,
    });
    cleanUps.push(() => engine.stop());
    const app = await buildApp(engine, { webRoot, ownNames: [host] });
    cleanUps.push(() => app.close());
    await app.listen({ host, port });
    const shownHost = host.includes(":") ? `[${host}]` : host;
    return { url: `http://${shownHost}:${(app.server.address() as AddressInfo).port}`, engine, close };
  } catch (error) {
    await close();
    throw error;
  }
}
