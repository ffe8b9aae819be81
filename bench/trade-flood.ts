import type { PracticeNet } from "../practice/practice-net";
import { startChild } from "./child";
import { recordModelLogs } from "./made-up-logs";
import type { Relay } from "./trade-flood-relay";

/** The share of a flood's rate that the server must read. */
export const LEAST_READ = 0.95;

/**
 * Stands between a server and the practice net's socket, in a process of its own, and adds made-up pump launches and
 * trades to the logs that the server hears. Give the server `env`.
 */
export async function startTradeFlood(net: PracticeNet) {
  const relay = startChild<Relay>("trade-flood-relay");
  const url = await relay.call("listen", { nodeUrl: net.env.SOLANA_WS_URL!, model: recordModelLogs(net.world) });
  const total = { trades: 0, seconds: 0 };
  return {
    // With a budget, a server does not listen to all of pump.
    env: { SOLANA_WS_URL: url, NODE_CREDITS_PER_MONTH: "0" },
    /** Waits for the server to subscribe, and then to have read them. */
    launch: (coins: number) => relay.call("launch", coins),
    /** Trades arrive for as long as `work` runs, in a burst every `everyMs`. Unless `counts` is false, they go into `rate`. */
    async during<Result>(perSecond: number, everyMs: number, work: () => Promise<Result>, counts = true) {
      await relay.call("begin", { perSecond, everyMs });
      const result = await work();
      const { trades, seconds } = await relay.call("end");
      if (!counts) return result;
      total.trades += trades;
      total.seconds += seconds;
      return result;
    },
    /** The trades a second that the server really read. */
    rate: () => total.trades / total.seconds,
    /** Why a figure is void, if the server read clearly fewer. */
    shortfall: (perSecond: number) =>
      !(total.trades >= LEAST_READ * perSecond * total.seconds) && "the server did not keep up with the trades",
    stop: relay.stop,
  };
}
