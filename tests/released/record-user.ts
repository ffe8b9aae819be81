import { setTimeout as sleep } from "node:timers/promises";
import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { WebSocket } from "ws";
import { apiClient, callJson } from "../support/api-client";
import { drillsAt } from "../support/command";
import { readStored } from "./stored";

const stopLoss = { sl_trigger_percentage: -30, sl_sell_percentage: 100 };
const ladder = { ...stopLoss, tp1_trigger_percentage: 20, tp1_sell_percentage: 25 };
const buys = [
  { launchpad: "pump", exits: { ...ladder, trailing_trigger_percentage: 40, trailing_sell_percentage: 100 } },
  { launchpad: "bonk" },
  { launchpad: "believe", exits: { ...stopLoss, creator_sell_percentage: 50 } },
];

async function until(isDone: () => Promise<unknown>) {
  const signal = AbortSignal.timeout(20_000);
  while (!(await isDone())) await sleep(200, undefined, { signal });
}

/** Uses a running release as a trader would, and returns what a test needs to come back as that trader. */
export async function recordUser(
  { url, netUrl }: { url: string; netUrl: string },
  signedIn: Awaited<ReturnType<typeof callJson>>,
  documents: Record<string, unknown>,
) {
  const api = apiClient(url, signedIn.body.user.accessToken);
  const drill = drillsAt(netUrl);
  // Not the tests' own client, which holds messages to today's schema.
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/socket?token=${api.token}`);
  async function call(method: string, path: string, body?: object) {
    const reply = await api.call(method, path, body);
    if (reply.status >= 300) throw new Error(`${path}: ${reply.body.error}`);
    return reply.body;
  }
  const untilFilled = (path: string, count: number) =>
    until(async () => (await api.get(path)).filter(({ status }) => status === "filled").length >= count);
  const addWallet = (walletName: string) =>
    call("POST", "/wallets", { walletName, privateKey: bs58.encode(Keypair.generate().secretKey) });

  const wallet = await addWallet("Épargne 👀");
  await call("PUT", `/wallets/${wallet.id}/activate`);
  await call("DELETE", `/wallets/${(await addWallet("Deleted")).id}?force=true`);
  const airdrop = { jsonrpc: "2.0", id: 1, method: "requestAirdrop", params: [wallet.walletAddress, 10e9] };
  await callJson(netUrl, "POST", airdrop);
  const withdrawal = { withdrawalId: "out", to: Keypair.generate().publicKey.toBase58(), amountLamports: "5000000" };
  await until(
    async () => (await api.call("POST", `/wallets/${wallet.id}/withdrawals/preview`, withdrawal)).status < 300,
  );
  await call("POST", `/wallets/${wallet.id}/withdrawals`, withdrawal);
  await untilFilled("/withdrawals", 1);

  const strategy = await call("POST", "/automations/strategies", { name: "Usual", ...stopLoss });
  await call("PUT", `/wallets/${wallet.id}/strategy`, { strategyId: strategy.id });
  const settings = {
    limits: { maxOrderSol: 2 },
    tradingPreferences: { quickBuyAmountSol: 0.2, slippagePercentage: 7 },
    twitterFeed: { blacklistedAccounts: ["spammer"] },
    tokenFilters: { devHoldings: { min: null, max: 5 } },
  };
  for (const [section, change] of Object.entries(settings)) await call("PATCH", "/settings", { [section]: change });
  const caps = { perOrderLamports: "2000000", perDayLamports: "9000000", slippagePercent: 9, tipLamports: "9000000" };
  const { key: apiKey } = await call("POST", "/api-keys", { name: "Script", ...caps });

  const mints: string[] = [];
  for (const { launchpad, exits } of buys) {
    const { mint } = await drill("launch", { launchpad, symbol: launchpad.toUpperCase() });
    const trade = { tradeId: launchpad, tokenAddress: mint, side: "buy", exits };
    socket.send(JSON.stringify({ method: "trade", data: trade }));
    await untilFilled("/orders", mints.push(mint));
  }
  await drill("move", { mint: mints[0], percent: 40 });
  await untilFilled("/orders", 4);

  const rest = (order: object) => call("POST", "/automations/resting", order);
  await rest({ id: "peak", side: "sell", tokenAddress: mints[1], amount: 50, marketCapUsd: 1e9 });
  const { mint: dipMint } = await drill("launch", { symbol: "DIP" });
  // A drilled coin starts at about $10,500.
  const dip = { tokenAddress: dipMint, marketCapUsd: 8_000 };
  await rest({ id: "dip", side: "buy", amountLamports: "10000000", exits: ladder, ...dip });

  for (const [name, document] of Object.entries({ ...documents, watchlist: { mints } }))
    await call("PUT", `/documents/${name}`, { text: JSON.stringify(document) });
  socket.close();
  const cookie = signedIn.headers.getSetCookie()[0]!.split(";")[0];
  return { at: Date.now(), cookie, apiKey, wallet, dipMint, stored: await readStored(api) };
}
