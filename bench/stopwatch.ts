import { setTimeout as sleep } from "node:timers/promises";
import type { MadeUpCoin } from "../practice/market/trading-floor";
import { crowd } from "../practice/market/crowd";
import { type PracticeNet, startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import { type LiveServer, protectedCount } from "./live-server";
import { until } from "./until";

export const STOP = { sl_trigger_percentage: 20, sl_sell_percentage: 100 };
const PUSH = 10_000_000_000n;
const LONGEST_STOP_MS = 30_000;

/** A race times one stop in each slot. With slots of half the usual length, it spends half as long waiting for them. */
export const startRaceNet = () =>
  startPracticeNet({
    port: 0,
    seed: 1,
    quiet: true,
    clock: { ...systemClock, after: (delayMs, task) => systemClock.after(delayMs / 2, task) },
  });

export const launch = ({ world }: PracticeNet) =>
  world.floor.launch({ launchpad: "pump", name: "Bench", symbol: "BENCH" });

/**
 * Times stops, from the block that moves the price leaving the node, to the signed exit arriving there. Make it before
 * any server connects, so that it hears of a block first.
 */
export class Stopwatch {
  /** Pending while a stop is being timed, once its block has left. */
  timing: Promise<unknown> | undefined;
  /** When the latest fall's block left. */
  movedAt = NaN;
  private falling: MadeUpCoin | undefined;
  private onBlock: (() => void) | undefined;
  private onSubmit: ((addresses: string[]) => void) | undefined;

  constructor(private readonly net: PracticeNet) {
    const { chain, floor } = net.world;
    const [produceBlock, submit] = [chain.produceBlock.bind(chain), chain.submit.bind(chain)];
    chain.produced.listen(() => !this.falling && this.onBlock?.());
    // The sale is made as its block is produced, so that no read can see it sooner.
    chain.produceBlock = () => {
      if (this.falling) floor.sell(this.falling, crowd[0]!, floor.holding(this.falling, crowd[0]!));
      this.falling = undefined;
      produceBlock();
    };
    chain.submit = (transaction) => {
      this.onSubmit?.(transaction.keys.map(({ address }) => address));
      submit(transaction);
    };
  }

  /** Lifts the price, so that `fall` can take it through the stop of whoever buys now. */
  push(coin: MadeUpCoin) {
    this.net.world.floor.buy(coin, crowd[0]!, PUSH);
  }

  async fall(coin: MadeUpCoin): Promise<number> {
    let timer: NodeJS.Timeout | undefined;
    const latency = new Promise<number>((resolve, reject) => {
      timer = setTimeout(reject, LONGEST_STOP_MS, new Error("A stop never reached the node"));
      this.falling = coin;
      this.onBlock = () => {
        const movedAt = (this.movedAt = performance.now());
        this.onBlock = undefined;
        this.timing = latency.catch(() => {});
        this.onSubmit = (addresses) => addresses.includes(coin.mint) && resolve(performance.now() - movedAt);
      };
    });
    return latency.finally(() => clearTimeout(timer));
  }

  /** The servers take turns, each with coins of its own. Returns each one's times. */
  async race(servers: LiveServer[], { rounds, stopsInRound }: { rounds: number; stopsInRound: number }) {
    const sides = servers.map(({ client }) => ({
      client,
      samples: [] as number[],
      coins: Array.from({ length: stopsInRound }, () => launch(this.net)),
    }));
    for (let round = 0; round <= rounds; round++) {
      await Promise.all(sides.map(({ client, coins }) => this.buyWithStops(client, coins, round)));
      for (let turn = 0; turn < stopsInRound; turn++) {
        for (const { coins, samples } of sides) {
          const latencyMs = await this.fall(coins[turn]!);
          // The first round warms the servers up.
          if (round > 0) samples.push(latencyMs);
        }
      }
    }
    return sides.map(({ samples }) => samples);
  }

  private async buyWithStops(client: LiveServer["client"], coins: MadeUpCoin[], round: number) {
    await until("the stops to sell", async () => (await client.get("/positions")).length === 0);
    for (const coin of coins) this.push(coin);
    await sleep(350);
    for (const { mint } of coins) {
      const order = { tradeId: `${round}-${mint}`, tokenAddress: mint, side: "buy", exits: STOP };
      await client.call("POST", "/orders", order);
    }
    await until("the stops to be armed", async () => (await protectedCount(client)) === coins.length);
  }
}
