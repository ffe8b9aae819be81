import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";
import { readConfig } from "../cli/config";
import type { Engine } from "../cli/wiring/engine";
import { startServer } from "../cli/wiring/server";
import type { PracticeNet } from "../practice/practice-net";
import { createLog } from "../server/base/log";
import { apiClient } from "../tests/support/api-client";
import { startCommand } from "../tests/support/command";
import { tempFolder } from "../tests/support/temp-folder";

interface Options {
  /** Replaces some of the net's settings. */
  env?: Record<string, string>;
  prepare?: (engine: Engine, userId: string) => Promise<void>;
  /** The folder of another version, built. Its own source writes the data that it starts with. */
  root?: URL;
}

export type LiveServer = Awaited<ReturnType<typeof startLiveServer>>;

async function sourceIn(root: URL): Promise<{ readConfig: typeof readConfig; startServer: typeof startServer }> {
  register();
  const load = (file: string) => import(new URL(file, root).href);
  return { ...(await load("cli/config.ts")), ...(await load("cli/wiring/server.ts")) };
}

/** The production build in live mode against a practice net, with a funded owner and whatever `prepare` stores. */
export async function startLiveServer(net: PracticeNet, { env: ownEnv, prepare, root }: Options = {}) {
  const source = root ? await sourceIn(root) : { readConfig, startServer };
  const folder = tempFolder();
  const env = { ...net.env, DATA_DIR: folder.path, PORT: "0", LOG_LEVEL: "error", TELEGRAM_ALLOWED_IDS: "1" };
  const { engine, close } = await source.startServer(source.readConfig(env, "live"), createLog("silent"));
  const { id: userId } = await engine.users.admit("owner", { username: "Owner", photoUrl: null });
  const wallet = await engine.wallets.add(userId, "Main", engine.vault.generate());
  net.world.chain.fund(wallet.address, 1_000_000_000_000n);
  await engine.settings.change(userId, { tradingPreferences: { slippagePercentage: 50 } });
  const { accessToken } = await engine.sessions.begin(userId);
  await engine.stop();
  await prepare?.(engine, userId);
  await close();

  const command = root && fileURLToPath(new URL("dist/cli/mintwire.js", root));
  const running = await startCommand(["--live"], { ...env, ...ownEnv }, /(http\S+owner=\S+)\n/, command);
  const { origin } = new URL(running.match[1]!);
  return {
    url: origin,
    pid: running.child.pid!,
    ownerLink: running.match[1]!,
    client: apiClient(origin, accessToken),
    async stop() {
      await running.stop();
      folder.remove();
    },
  };
}

export async function protectedCount(client: ReturnType<typeof apiClient>): Promise<number> {
  const { protections } = await client.get("/automations");
  return protections.filter(({ state }: { state: string }) => state === "protected").length;
}
