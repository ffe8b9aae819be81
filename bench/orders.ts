import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Sender, WebSocket } from "ws";
import { SLOT_MS } from "../practice/chain/chain";
import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import { startChild } from "./child";
import { startLiveServer } from "./live-server";
import type { Bot } from "./plain-bot";
import { percentile, type Result, spread, whole } from "./result";
import { startTimingNode } from "./timing-node";
import { startTradeFlood } from "./trade-flood";

const [COINS, TRADES_PER_SECOND] = [500, 2_000];
const [ROUNDS, IDLE_ORDERS, BUSY_ORDERS] = [5, 25, 100];
const TEXT_FRAME = { fin: true, opcode: 1, mask: true };
const LIMITS = { maxOrderSol: 5, maxCoinSol: 500, dailyLossSol: 50 };

/** A frame is made before the stopwatch starts, so that sending it is one write. */
async function connect(url: string) {
  const socket = new WebSocket(url);
  const [[upgrade]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  return {
    send: (message: object) => socket.send(JSON.stringify(message)),
    prepare(message: object) {
      const frame = Buffer.concat(Sender.frame(Buffer.from(JSON.stringify(message)), TEXT_FRAME));
      return () => void upgrade.socket.write(frame);
    },
  };
}

/** The server and the bot are processes of their own, and take turns. Every order must land. */
export async function run(): Promise<Result[]> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const { chain, drills } = net.world;
  const node = await startTimingNode(chain);
  const flood = await startTradeFlood(net);
  const bot = startChild<Bot>("plain-bot.ts");
  const server = await startLiveServer(net, {
    env: { ...flood.env, SOLANA_RPC_URL: node.url },
    prepare: async ({ settings }, userId) => void (await settings.change(userId, { limits: LIMITS })),
  });
  try {
    const { mint } = drills.launch({ symbol: "BENCH" });
    await flood.launch(COINS);
    const listening = await bot.call("listen", node.url);
    chain.fund(listening.address, 100_000_000_000n);
    const toBot = await connect(listening.url);
    const toServer = await connect(`${server.url.replace("http", "ws")}/api/socket?token=${server.client.token}`);
    // As a terminal does, which gives the server a list to send twenty times a second.
    toServer.send({ method: "subscribe", data: { list: "new" } });
    const { tradingPreferences } = await server.client.get("/settings");

    let [sent, landed] = [0, 0];
    chain.produced.listen(({ external }) => (landed += external.filter(({ meta }) => meta.err === null).length));
    async function order(socket: typeof toServer) {
      // The pauses vary, so that orders fall anywhere within a slot. They leave the caches cold, as a trader's do.
      await sleep(50 + Math.random() * 200);
      const amountLamports = String(500_000 + ++sent);
      const data = { tradeId: `order-${sent}`, tokenAddress: mint, side: "buy", amountLamports, tradingPreferences };
      return node.time(socket.prepare({ method: "trade", data }));
    }

    const [idle, busy, baseline]: [number[], number[], number[]] = [[], [], []];
    for (let round = 0; round <= ROUNDS; round++) {
      toServer.send({ method: "arm", data: { mint } });
      await bot.call("readState", mint);
      await sleep(2 * SLOT_MS);
      for (let count = 0; count < IDLE_ORDERS; count++) {
        idle.push(await order(toServer));
        baseline.push(await order(toBot));
      }
      // A node reports a slot's trades all at once.
      await flood.during(TRADES_PER_SECOND, SLOT_MS, async () => {
        for (let count = 0; count < BUSY_ORDERS; count++) busy.push(await order(toServer));
      });
      // The first round warms both up.
      if (round === 0) idle.length = busy.length = baseline.length = 0;
    }
    await sleep(2 * SLOT_MS);
    if (landed !== sent) throw new Error(`Only ${landed} of ${sent} orders landed`);

    const botMedian = percentile(baseline, 0.5);
    const [idleRatio, busyRatio] = [percentile(idle, 0.5) / botMedian, percentile(busy, 0.99) / botMedian];
    return [
      {
        name: "Trade frame sent → signed bytes at the node, with limits checked and the durable write",
        measured: `${spread(idle, 99)}: p50 ${idleRatio.toFixed(2)}×`,
        baseline: `${spread(baseline, 99)} for a plain bot on the official SDK, which stores nothing`,
        target: { id: "orders.idle", figure: idleRatio, atMost: 0.4, unit: "×" },
      },
      {
        name: `The same while ${whole(TRADES_PER_SECOND)} market trades a second arrive`,
        measured: `${spread(busy, 99)}: p99 ${busyRatio.toFixed(2)}× (the server read ${whole(flood.rate())} trades a second)`,
        baseline: `${spread(baseline, 99)} for that bot, idle`,
        target: { id: "orders.busy", figure: busyRatio, atMost: 1, unit: "×" },
        voidBecause: flood.shortfall(TRADES_PER_SECOND),
      },
    ];
  } finally {
    await server.stop();
    await Promise.all([bot.stop(), flood.stop()]);
    node.close();
    await net.close();
  }
}
