// Trades on a release's built command, and keeps its data folder as a fixture: tsx tests/released/record.ts COMMAND
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { WebSocket } from "ws";
import { enterPractice } from "../support/api-client";
import { drillsAt, startCommand, untilHealthy } from "../support/command";
import { tempFolder } from "../support/temp-folder";
import { FILES, fixture, MASTER_KEY, readStored } from "./stored";

const folder = tempFolder();
const data = join(folder.path, "practice");
mkdirSync(data);
writeFileSync(join(data, "master.key"), MASTER_KEY, { mode: 0o600 });
const ready = /Open (\S+)\n[^]*drills on port (\d+)/;
const { match, stop } = await startCommand(
  ["--quiet"],
  { DATA_DIR: folder.path, PORT: "0" },
  ready,
  resolve(process.argv[2]!),
);
const [, url = "", netPort] = match;
await untilHealthy(url);
const drill = drillsAt(`http://127.0.0.1:${netPort}`);
const api = await enterPractice(url);
// Not the tests' own client, which holds messages to today's schema.
const socket = new WebSocket(`${url.replace("http", "ws")}/api/socket?token=${api.token}`);

async function call(method: string, path: string, body: object) {
  const reply = await api.call(method, path, body);
  if (reply.status >= 300) throw new Error(`${path}: ${reply.body.error}`);
  return reply.body;
}

async function untilFilled(orders: number) {
  while ((await api.get("/orders")).filter(({ status }) => status === "filled").length < orders) await sleep(200);
}

const stopLoss = { sl_trigger_percentage: -30, sl_sell_percentage: 100 };
const strategy = await call("POST", "/automations/strategies", { name: "Usual", ...stopLoss });
await call("PUT", `/wallets/${(await api.get("/wallets"))[0].id}/strategy`, { strategyId: strategy.id });
await call("PATCH", "/settings", { limits: { maxOrderSol: 2 } });
const ladder = { ...stopLoss, tp1_trigger_percentage: 20, tp1_sell_percentage: 25 };
const buys = [
  { launchpad: "pump", exits: { ...ladder, trailing_trigger_percentage: 40, trailing_sell_percentage: 100 } },
  { launchpad: "bonk" },
  { launchpad: "believe", exits: { ...stopLoss, creator_sell_percentage: 50 } },
];
const mints: string[] = [];
for (const { launchpad, exits } of buys) {
  const { mint } = await drill("launch", { launchpad, symbol: launchpad.toUpperCase() });
  socket.send(
    JSON.stringify({ method: "trade", data: { tradeId: launchpad, tokenAddress: mint, side: "buy", exits } }),
  );
  await untilFilled(mints.push(mint));
}
await drill("move", { mint: mints[0], percent: 40 });
await untilFilled(4);
const far = { tokenAddress: mints[1], marketCapUsd: 1e9 };
await call("POST", "/automations/resting", { id: "peak", side: "sell", amount: 50, ...far });
await call("POST", "/automations/resting", {
  id: "run",
  side: "buy",
  amountLamports: "1000000",
  exits: ladder,
  ...far,
});
await call("PUT", "/documents/watchlist", { text: JSON.stringify(mints) });

mkdirSync(fixture(""), { recursive: true });
writeFileSync(fixture("stored.json"), JSON.stringify(await readStored(api)));
await stop();
for (const name of FILES) writeFileSync(fixture(`${name}.gz`), gzipSync(readFileSync(join(data, name)), { level: 9 }));
folder.remove();
