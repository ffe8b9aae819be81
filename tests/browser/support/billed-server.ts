import { join } from "node:path";
import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { openDatabase } from "../../../server/store/database";
import { apiClient, callJson } from "../../support/api-client";
import { test as base } from "./live-server";

interface BilledServer {
  url: string;
  treasury: string;
  walletAddress: string;
  rpc(method: string, ...params: unknown[]): Promise<{ value: unknown }>;
}

export const test = base.extend<{ billed: BilledServer }>({
  /** A live server with billing on, and the page signed in as a customer. */
  billed: async ({ page, host, dataDir, startLive }, provide) => {
    const treasury = Keypair.generate().publicKey.toBase58();
    const env = {
      TREASURY_ADDRESS: treasury,
      COMMUNITY_URL: "https://community.example/vip",
      PLATFORM_FEE_PERCENT: "1",
    };

    // The owner's link is the one way in that needs no Telegram, but an owner never pays. So the user is renamed.
    const { url, net, ownerLink } = await startLive(env);
    const token = new URL(ownerLink).searchParams.get("owner");
    const { user } = await (await page.request.post(`${url}/api/auth/owner`, { data: { token } })).json();
    const { secretKey, publicKey } = Keypair.generate();
    await apiClient(url, user.accessToken).call("POST", "/wallets", {
      walletName: "Main",
      privateKey: bs58.encode(secretKey),
    });
    await host.call("stopServer");
    const db = await openDatabase(join(dataDir, "live", "mintwire.db"));
    await db.updateTable("users").set({ identity: "telegram:1" }).execute();
    await db.destroy();
    await startLive(env);

    const rpc = async (method: string, ...params: unknown[]) =>
      (await callJson(net, "POST", { jsonrpc: "2.0", id: 1, method, params })).body.result;
    await provide({ url, treasury, rpc, walletAddress: publicKey.toBase58() });
  },
});
