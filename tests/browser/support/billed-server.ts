import { join } from "node:path";
import type { Page } from "@playwright/test";
import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { openDatabase } from "../../../server/store/database";
import { apiClient, callJson } from "../../support/api-client";
import { startCommand } from "../../support/command";

/** The built command in live mode on a practice net, with billing on and the page signed in as a customer. */
export async function startBilledServer(page: Page, dataDir: string, stops: (() => Promise<unknown>)[]) {
  const net = await startCommand(["practice-net", "--port", "0", "--quiet"], { DATA_DIR: dataDir }, /is at (\S+)\. /);
  stops.push(net.stop);
  const netUrl = net.match[1]!;
  const treasury = Keypair.generate().publicKey.toBase58();
  const env = {
    ...(await callJson(`${netUrl}/drill/env`)).body,
    DATA_DIR: dataDir,
    PORT: "0",
    TREASURY_ADDRESS: treasury,
    COMMUNITY_URL: "https://community.example/vip",
    PLATFORM_FEE_PERCENT: "1",
  };

  // The owner's link is the one way in that needs no Telegram, but an owner never pays. So the user is renamed.
  const first = await startCommand(["--live"], env, /(http:\S+)\/login\?owner=(\S+)\n/);
  stops.push(first.stop);
  const [, url = "", token] = first.match;
  const { user } = await (await page.request.post(`${url}/api/auth/owner`, { data: { token } })).json();
  const { secretKey, publicKey } = Keypair.generate();
  await apiClient(url, user.accessToken).call("POST", "/wallets", {
    walletName: "Main",
    privateKey: bs58.encode(secretKey),
  });
  await first.stop();
  const db = await openDatabase(join(dataDir, "live", "mintwire.db"));
  await db.updateTable("users").set({ identity: "telegram:1" }).execute();
  await db.destroy();
  stops.push((await startCommand(["--live"], { ...env, PORT: new URL(url).port }, /Open \S+\n/)).stop);

  const rpc = async (method: string, ...params: unknown[]) =>
    (await callJson(netUrl, "POST", { jsonrpc: "2.0", id: 1, method, params })).body.result;
  return { url, treasury, rpc, walletAddress: publicKey.toBase58() };
}
