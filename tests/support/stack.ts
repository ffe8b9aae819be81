import { onTestFinished } from "vitest";
import { readConfig } from "../../cli/config";
import { startServer } from "../../cli/wiring/server";
import { startPracticeNet } from "../../practice/practice-net";
import { systemClock } from "../../protocol/base/clock";
import type { Mode } from "../../protocol/instance/instance";
import { apiClient } from "./api-client";
import { PATIENT_BUYS } from "./command";
import { strictLog } from "./strict-log";
import { tempFolder } from "./temp-folder";
import { databaseSettings } from "./test-database";

export async function startNet(options = {}) {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock, ...options });
  onTestFinished(() => net.close());
  return net;
}

/** The server and a quiet practice net in this process, with real sockets, a real database file and real time. */
export async function startStack({ mode = "practice" as Mode, env = {} } = {}) {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const net = await startNet();
  const logLines: string[] = [];
  const log = strictLog(logLines);
  const config = readConfig(
    { ...net.env, ...PATIENT_BUYS, PORT: "0", DATA_DIR: folder.path, ...(await databaseSettings()), ...env },
    mode,
  );
  const server = await startServer(config, log);
  onTestFinished(() => server.close());
  const { engine, url } = server;
  while (engine.status().chain !== "connected" || engine.status().posts === "connecting")
    await new Promise((go) => setTimeout(go, 20));

  /** A signed-in user with no wallets, however this mode would have let them in. */
  async function signIn(name: string) {
    const { id } = await engine.users.admit(`test:${name}`, { username: name, photoUrl: null });
    return { userId: id, ...apiClient(url, (await engine.sessions.begin(id)).accessToken) };
  }
  return { url, engine, net, drills: net.world.drills, config, logLines, signIn, close: server.close };
}
