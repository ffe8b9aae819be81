import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Sender, WebSocket } from "ws";
import { SLOT_MS } from "../practice/chain/chain";
import { startPracticeNet } from "../practice/practice-net";
import { Random } from "../practice/random";
import { systemClock } from "../protocol/base/clock";
import { startChild } from "./child";
import { startLiveServer } from "./live-server";
import type { Bot } from "./plain-bot";
import { ms, percentile, type Result, spread, whole } from "./result";
import { startTimingNode } from "./timing-node";
import { startTradeFlood } from "./trade-flood";

const COINS = 500;
const TRADES_PER_SECOND = 2_000;
const ROUNDS = 4;
const ORDERS_IN_ROUND = { idle: 20, busy: 125 };
/** The pauses between orders. They leave the caches cold, as a trader's do, and orders fall anywhere within a slot. */
const CLOSE = { id: "close", leastMs: 20, mostMs: 80 };
const WIDE = { id: "wide", leastMs: 50, mostMs: 250 };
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
  const bot = startChild<Bot>("plain-bot");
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
    const random = new Random(1);
    async function order(socket: typeof toServer, { leastMs, mostMs }: typeof CLOSE) {
      await sleep(random.between(leastMs, mostMs));
      const amountLamports = String(500_000 + ++sent);
      const data = { tradeId: `order-${sent}`, tokenAddress: mint, side: "buy", amountLamports, tradingPreferences };
      return node.time(socket.prepare({ method: "trade", data }));
    }

    const close = { spacing: CLOSE, ours: [] as number[], bots: [] as number[] };
    const wide = { spacing: WIDE, ours: [] as number[], bots: [] as number[] };
    const busy: number[] = [];
    for (let round = 0; round <= ROUNDS; round++) {
      const isWarmUp = round === 0;
      toServer.send({ method: "arm", data: { mint } });
      await bot.call("readState", mint);
      await sleep(2 * SLOT_MS);
      for (const { spacing, ours, bots } of isWarmUp ? [close] : [close, wide]) {
        for (let count = 0; count < ORDERS_IN_ROUND.idle; count++) {
          ours.push(await order(toServer, spacing));
          bots.push(await order(toBot, spacing));
        }
      }
      // A node reports a slot's trades all at once.
      await flood.during(TRADES_PER_SECOND, SLOT_MS, async () => {
        for (let count = 0; count < ORDERS_IN_ROUND.busy; count++) busy.push(await order(toServer, CLOSE));
      });
      if (isWarmUp) close.ours.length = close.bots.length = busy.length = 0;
    }
    await sleep(2 * SLOT_MS);
    if (landed !== sent) throw new Error(`Only ${landed} of ${sent} orders landed`);

    const busyRatio = percentile(busy, 0.99) / percentile(close.bots, 0.5);
    return [
      ...[close, wide].map(({ spacing: { id, leastMs, mostMs }, ours, bots }) => {
        const ratio = percentile(ours, 0.5) / percentile(bots, 0.5);
        return {
          name: `Trade frame sent → signed bytes at the node, checked and stored first, ${leastMs} to ${mostMs} ms apart`,
          measured: `${spread(ours, 99)}: p50 ${ratio.toFixed(2)}×`,
          baseline: `${spread(bots, 99)} for a plain bot on the official SDK, which stores nothing`,
          target: { id: `orders.${id}`, figure: ratio, atMost: 0.25, unit: "×" },
        };
      }),
      {
        name: `The same, ${CLOSE.leastMs} to ${CLOSE.mostMs} ms apart, while ${whole(TRADES_PER_SECOND)} market trades a second arrive`,
        measured: `${spread(busy, 99)}: p99 ${busyRatio.toFixed(2)}× (the server read ${whole(flood.rate())} trades a second)`,
        baseline: `p50 ${ms(percentile(close.bots, 0.5))} for that bot, idle`,
        target: { id: "orders.busy", figure: busyRatio, atMost: 0.8, unit: "×" },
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
