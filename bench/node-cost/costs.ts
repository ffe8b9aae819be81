import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SLOT_MS } from "../../practice/chain/chain";
import type { MadeUpCoin } from "../../practice/market/trading-floor";
import { type PracticeNet, startPracticeNet } from "../../practice/practice-net";
import type { UsageReport } from "../../practice/rpc/usage";
import { systemClock } from "../../protocol/base/clock";
import { type LiveServer, protectedCount, startLiveServer } from "../live-server";
import { processorMs } from "../processor-time";
import { launch, STOP, Stopwatch } from "../stopwatch";
import { until } from "../until";
import { growth, startMeteredNode } from "./metered-node";
import { ScreenCheck } from "./screen-check";
import { openTerminal } from "./terminal";

export interface Use {
  terminal: boolean;
  root?: URL;
  env?: Record<string, string>;
}

export interface Cost {
  /** At the start of the warm-up, at its end, and at the end of the count. */
  readings: (UsageReport & { processorMs: number })[];
  /** What makes the count worthless. */
  flaws: string[];
  screen?: ScreenCheck;
  /** Of a server with no terminal, once it has been idle throughout. */
  firstStop?: { ms: number; calls: [string, number][] };
}

/** The New list is renewed in 108 s, and a server polls quickly for 120 s after an order. */
export const WARM_UP_SECONDS = 120;
/** A multiple of every period at which a server or its terminal works, up to two minutes. */
export const COUNTED_SECONDS = 120;
export const HELD = { coins: 5, tradesPerSecond: 1 };
const FAR_STOP = { ...STOP, sl_trigger_percentage: 90 };
const POST_EVERY_MS = 10_000;
/** A post's coin is recorded for an hour, so the earlier posts count too. */
const POSTS_AT_FIRST = 4;
const LOOK_EVERY_MS = 2_000;

/** The last of them has graduated. */
function launchHeldCoins(net: PracticeNet, stopwatch: Stopwatch) {
  const coins = Array.from({ length: HELD.coins }, () => launch(net));
  net.world.drills.graduate({ mint: coins.at(-1)!.mint });
  for (const coin of coins) stopwatch.push(coin);
  return coins;
}

/** Buys the coins with two wallets in turn. Only the stop on `falling` is near enough to fire. */
async function buy({ client }: LiveServer, coins: MadeUpCoin[], falling?: MadeUpCoin) {
  const wallets: { id: string }[] = await client.get("/wallets");
  for (const [at, coin] of coins.entries()) {
    const exits = coin === falling ? STOP : FAR_STOP;
    const order = { tokenAddress: coin.mint, side: "buy", walletId: wallets[at % 2]!.id, exits };
    // The nodes share this process with the servers' set-up, so one may not have answered yet.
    await until(`buy ${at + 1}`, async () => {
      const { body } = await client.call("POST", "/orders", { ...order, tradeId: randomUUID() });
      if (body.error) throw new Error(body.error);
      return true;
    });
  }
  await until("the positions to be guarded", async () => (await protectedCount(client)) === coins.length);
}

function followLaunches({ world: { chain, floor } }: PracticeNet) {
  const slots = new Map<string, number>();
  const earlier = new Set(floor.coins.keys());
  chain.produced.listen(({ slot }) => {
    for (const mint of floor.coins.keys()) if (!earlier.has(mint) && !slots.has(mint)) slots.set(mint, slot);
  });
  return slots;
}

/** Every third post gives the address of a coin that launched about three minutes before, or of one of the oldest. */
function keepPosting({ world: { drills, floor } }: PracticeNet) {
  const named = new Set<string>();
  let posted = 0;
  function post() {
    if (++posted % 3 !== 0) return drills.post({ text: `Simulated remark ${posted}.` });
    const mint = [...floor.coins.keys()].slice(-100).find((each) => !named.has(each))!;
    named.add(mint);
    return drills.post({ text: `Look at this one: ${mint}` });
  }
  while (posted < POSTS_AT_FIRST) post();
  return setInterval(post, POST_EVERY_MS);
}

/** Runs a server for each use, side by side on one chain, each with a node of its own that counts what it serves. */
export async function measureCosts(uses: Use[]): Promise<Cost[]> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, traffic: "mainnet", clock: systemClock });
  const { chain, traffic } = net.world;
  const cleanUps: (() => unknown)[] = [() => net.close()];
  try {
    const stopwatch = new Stopwatch(net);
    const coins = launchHeldCoins(net, stopwatch);
    const launchSlots = followLaunches(net);
    const unassigned = [...coins];
    async function startSide({ root, env, terminal }: Use) {
      const falling = terminal ? undefined : unassigned.shift();
      const node = await startMeteredNode(chain);
      cleanUps.push(node.close);
      const server = await startLiveServer(net, {
        root,
        env: { ...node.env, ...env },
        async prepare({ wallets, vault }, userId) {
          chain.fund((await wallets.add(userId, "Second", vault.generate())).address, 10_000_000_000n);
        },
      });
      cleanUps.push(server.stop);
      const cost: Cost = { readings: [], flaws: [] };
      const read = () => cost.readings.push({ ...node.usage(), processorMs: processorMs(server.pid) });
      return { node, server, terminal, cost, falling, read };
    }
    const starts = uses.map(startSide);
    // If one fails, the others must have started before they can be stopped.
    await Promise.allSettled(starts);
    const sides = await Promise.all(starts);
    await Promise.all(sides.map(({ server, falling }) => buy(server, coins, falling)));
    for (const coin of coins) traffic!.keepBusy(coin, HELD.tradesPerSecond);

    for (const { server, terminal, cost, read } of sides) {
      read();
      if (!terminal) continue;
      const { screen, close } = await openTerminal(server);
      cleanUps.push(close);
      cost.screen = new ScreenCheck(net.world, screen, launchSlots);
    }
    const posting = keepPosting(net);
    cleanUps.push(() => clearInterval(posting));
    await sleep(WARM_UP_SECONDS * 1_000);

    for (const { read } of sides) read();
    const firstSlot = chain.slot;
    const looking = setInterval(() => costs.forEach(({ screen }) => screen?.sample()), LOOK_EVERY_MS);
    const costs = sides.map(({ cost }) => cost);
    await sleep(COUNTED_SECONDS * 1_000);
    clearInterval(looking);
    for (const { read } of sides) read();
    const pace = ((chain.slot - firstSlot) * SLOT_MS) / (COUNTED_SECONDS * 1_000);

    for (const { server, terminal, cost } of sides) {
      if (Math.abs(pace - 1) > 0.02)
        cost.flaws.push(`the machine was too busy: the net ran at ${pace.toFixed(2)} of real time`);
      if ((await protectedCount(server.client)) < HELD.coins)
        cost.flaws.push("a position was no longer protected at the end");
      if (terminal) await server.stop();
    }
    // The release goes first, since serving it the whole market holds up the stopwatch.
    for (const { node, server, falling, cost } of sides.toReversed()) {
      if (!falling) continue;
      const before = node.usage();
      cost.firstStop = { ms: await stopwatch.fall(falling), calls: growth(before, node.usage(), "calls") };
      await server.stop();
    }
    return costs;
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}
