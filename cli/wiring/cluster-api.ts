import { systemClock } from "../../protocol/base/clock";
import type { Log } from "../../server/base/log";
import type { Bus } from "../../server/cluster/bus";
import { buildRelay } from "../../server/cluster/relay";
import type { Config } from "../config";
import { readAccessSettings } from "./access-settings";
import { type Defer, listen } from "./lifetime";

/** Starts an API process and resolves with its URL. It must not import the engine, the store or the vault. */
export async function startApi(
  config: Pick<Config, "host" | "port" | "env">,
  { bus, log, webRoot }: { bus: Bus; log: Log; webRoot?: string },
  defer: Defer,
): Promise<string> {
  const { host, env } = config;
  const parts = { bus, log, clock: systemClock, publicUrl: readAccessSettings(env).PUBLIC_URL };
  const app = await buildRelay(parts, { webRoot, ownNames: [host], plainKeys: env.NATS_URL === undefined });
  return listen(app, config, defer);
}
