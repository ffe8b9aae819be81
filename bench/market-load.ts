import { randomBytes } from "node:crypto";
import { setImmediate as breathe } from "node:timers/promises";
import bs58 from "bs58";
import { startEngine } from "../cli/wiring/engine";
import { World } from "../practice/world";
import { systemClock } from "../protocol/base/clock";
import { createLog } from "../server/base/log";
import type { Subscription } from "../server/chain/subscriptions/node-socket";
import { UntrustedWeb } from "../server/media/untrusted-web";
import { openDatabase } from "../server/store/database";
import { PUMP_PROGRAM } from "../server/venues/pump/accounts";
import { InProcessJito } from "../tests/support/in-process-jito";
import { InProcessNode } from "../tests/support/in-process-node";
import { anyOf, MadeUpLogs, recordModelLogs } from "./made-up-logs";

/** Runs in a process of its own, so that the memory it reports is the server's alone. */
export interface LoadReport {
  tradesPerSecond: number;
  launches: number;
  trades: number;
  /** After a collection, a third of the way through and at the end. */
  heapMb: [number, number];
  peakMb: number;
  coinsKept: number;
  keptWatched: boolean;
}

const LAUNCHES = 300_000;
const TIMED_TRADES = 200_000;
const ACTIVE_COINS = 500;

const world = new World({ clock: systemClock, seed: 1, quiet: true });
world.start();
const node = new InProcessNode(world.chain);
let pumpLogs: Subscription | undefined;
const engine = await startEngine({
  mode: "practice",
  env: { NODE_CREDITS_PER_MONTH: "0" },
  masterKey: Buffer.alloc(32, 7),
  db: await openDatabase(":memory:"),
  transports: [node.transport],
  jitoTransport: new InProcessJito(world.chain, systemClock),
  subscriptions: node,
  marketSubscriptions: {
    subscribe(subscription) {
      if (subscription.method === "logsSubscribe" && JSON.stringify(subscription.params).includes(PUMP_PROGRAM))
        pumpLogs = subscription;
      return node.subscribe(subscription);
    },
    // The load starves the heartbeat, and a restart would only open gaps.
    restart() {},
  },
  postSources: [],
  web: new UntrustedWeb([]),
  clock: systemClock,
  log: createLog("error"),
});

if (!pumpLogs) throw new Error("The server did not subscribe to pump's logs");

const model = recordModelLogs(world);
const logs = new MadeUpLogs(model);
const watched = engine.coins.get(model.mint)!;

let serial = 0;
const frameOf = (text: string) => Buffer.from(logs.notification(text, 1_000 + (++serial >> 6)));
const deliver = (frame: Buffer) => pumpLogs!.onResult(JSON.parse(frame.toString()));
const tradeFrame = (mint: Buffer) => frameOf(logs.trade(mint));

function launch() {
  const mint = randomBytes(32);
  deliver(frameOf(logs.launch(mint, randomBytes(3).toString("hex"))));
  return mint;
}

/** Counts processor time, the collector's threads included, so that other work on the machine changes little. */
async function measureTrades() {
  const mints = Array.from({ length: ACTIVE_COINS }, launch);
  let micros = 0;
  for (let done = 0; done < TIMED_TRADES; done += 2_000) {
    const frames = Array.from({ length: 2_000 }, () => tradeFrame(anyOf(mints)));
    const start = process.cpuUsage();
    frames.forEach(deliver);
    const { user, system } = process.cpuUsage(start);
    micros += user + system;
    await breathe();
  }
  const taped = mints.reduce((sum, mint) => sum + engine.coins.get(bs58.encode(mint))!.chartData.recent.length, 0);
  if (taped < ACTIVE_COINS * 30) throw new Error("The trades did not reach their coins");
  return TIMED_TRADES / (micros / 1e6);
}

function heapMb() {
  globalThis.gc!();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

const tradesPerSecond = await measureTrades();
const heaps: number[] = [];
let trades = 0;
for (let count = 1; count <= LAUNCHES; count++) {
  const mint = launch();
  // Most coins die after a trade or two, and one in a hundred runs.
  for (let left = count % 100 === 0 ? 200 : 1; left > 0; left--, trades++) deliver(tradeFrame(mint));
  if (count % 100 !== 0) continue;
  engine.coins.keep(watched);
  await breathe();
  if (count === LAUNCHES / 3 || count === LAUNCHES) heaps.push(heapMb());
}

const report: LoadReport = {
  tradesPerSecond,
  launches: LAUNCHES,
  trades,
  heapMb: [heaps[0]!, heaps[1]!],
  peakMb: process.resourceUsage().maxRSS / 1_024,
  coinsKept: engine.coins.size,
  keptWatched: engine.coins.get(model.mint) === watched,
};
process.send!(report, () => process.exit(0));
