import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { readConfig } from "../../cli/config";
import { startServer } from "../../cli/wiring/server";
import { startNet } from "../support/stack";
import { strictLog } from "../support/strict-log";
import { tempFolder } from "../support/temp-folder";

export const BOT_TOKEN = "123456:the-bot-token-of-this-test";

export function dataDir() {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  return folder.path;
}

export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** It hangs up on every call. */
export const deadService = () => serve((request) => request.socket.destroy());

/** A live installation on a practice net, with an owner who has a funded wallet. Its server is still running. */
export async function installLive(settings: Record<string, string> = {}) {
  const net = await startNet();
  const env = { ...net.env, DATA_DIR: dataDir(), PORT: "0", ...settings };
  const start = async () => {
    const server = await startServer(readConfig(env, "live"), strictLog());
    onTestFinished(() => server.close());
    return server;
  };
  const server = await start();
  const { users, wallets, vault, sessions } = server.engine;
  const { id: userId } = await users.admit("owner", { username: "Owner", photoUrl: null });
  const sealed = vault.generate();
  net.world.chain.fund(sealed.address, 5_000_000_000n);
  await wallets.add(userId, "Main", sealed);
  const { accessToken: token } = await sessions.begin(userId);
  return { net, env, server, start, userId, token, address: sealed.address };
}
