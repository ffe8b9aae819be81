import { setImmediate as nextTurn } from "node:timers/promises";
import { systemClock } from "../../protocol/base/clock";
import { httpTransport } from "../../server/chain/nodes/http-transport";
import { jitoOverHttp } from "../../server/chain/senders/jito";
import { NodeSocket } from "../../server/chain/subscriptions/node-socket";
import { UntrustedWeb } from "../../server/media/untrusted-web";
import type { Config } from "../config";
import { recordingsFolder } from "../data/data-folder";
import { forkJob } from "../process/fork-job";
import { type Engine, startEngine } from "./engine";
import type { Infrastructure } from "./infrastructure";
import { connectJupiter } from "./jupiter";
import { connectSender } from "./landing-settings";
import type { Defer } from "./lifetime";

/** Connects an engine to the real network. */
export async function connectEngine(
  config: Config,
  given: Pick<Infrastructure, "db" | "masterKey" | "dataFolder" | "log">,
  defer: Defer,
): Promise<Engine> {
  const clock = systemClock;
  const jupiterTransport = connectJupiter(config.env);
  const nodes = config.rpcUrls.map(httpTransport);
  const jitoTransport = jitoOverHttp(config.jito);
  const senderTransport = connectSender(config.env);
  const subscriptions = new NodeSocket(config.wsUrls, clock, given.log);
  const marketSubscriptions = new NodeSocket(config.wsUrls, clock, given.log);
  const web = new UntrustedWeb(config.ipfsGateways);
  defer(() => Promise.all([...nodes, jitoTransport, jupiterTransport, web].map((client) => client.close())));
  defer(() => senderTransport?.close());
  defer(() => subscriptions.close());
  defer(() => marketSubscriptions.close());

  const engine = await startEngine({
    ...given,
    mode: config.mode,
    env: config.env,
    transports: nodes.map(({ call }) => call),
    // undici writes to a connection that has been idle only on the event loop's next turn.
    requestsSent: () => nextTurn(),
    jitoTransport,
    senderTransport,
    jupiterTransport,
    subscriptions,
    marketSubscriptions,
    recordings: { folder: recordingsFolder(config.dataFolder), runJob: forkJob },
    web,
    clock,
  });
  defer(() => engine.stop());
  return engine;
}
