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
import { serve } from "./child";
import { anyOf, MadeUpLogs, randomKey, recordModelLogs } from "./made-up-logs";
import { liveMemory, processorSeconds } from "./meters";

// Runs in a process of its own, so that the memory it reports is the server's alone.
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
  const mint = randomKey();
  deliver(frameOf(logs.launch(mint, mint.toString("hex", 29))));
  return mint;
}

const activeMints = Array.from({ length: ACTIVE_COINS }, launch);

const methods = {
  tradeEvents: (count: number) => Array.from({ length: count }, () => logs.tradeEvent(anyOf(activeMints))),

  timeTrades(count: number) {
    const frames = Array.from({ length: count }, () => tradeFrame(anyOf(activeMints)));
    return processorSeconds(() => frames.forEach(deliver));
  },

  tradesWereCharted() {
    const charted = activeMints.map((mint) => engine.coins.get(bs58.encode(mint))!.chartData.recent.length);
    return charted.reduce((sum, count) => sum + count) >= ACTIVE_COINS * 30;
  },

  async launchMany(launches: number) {
    const heaps: number[] = [];
    let trades = 0;
    for (let count = 1; count <= launches; count++) {
      const mint = launch();
      // Most coins die after a trade or two, and one in a hundred runs.
      for (let left = count % 100 === 0 ? 200 : 1; left > 0; left--, trades++) deliver(tradeFrame(mint));
      if (count % 100 !== 0) continue;
      engine.coins.keep(watched);
      await breathe();
      if (count === launches / 3 || count === launches) heaps.push(liveMemory().heapUsed / 2 ** 20);
    }
    return {
      trades,
      heapMb: { early: heaps[0]!, late: heaps[1]! },
      peakMb: process.resourceUsage().maxRSS / 1_024,
      coinsKept: engine.coins.size,
      keptWatched: engine.coins.get(model.mint) === watched,
    };
  },
};

export type MarketLoad = typeof methods;
serve(methods);
