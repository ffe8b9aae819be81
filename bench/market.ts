import { fork } from "node:child_process";
import type { LoadReport } from "./market-load";
import { type Result, whole } from "./result";

export async function run(): Promise<Result[]> {
  const child = fork(new URL("market-load.ts", import.meta.url), { execArgv: ["--import", "tsx", "--expose-gc"] });
  const report = await new Promise<LoadReport>((resolve, reject) => {
    child.once("message", resolve);
    child.once("exit", (code) => reject(new Error(`The market load ended early, with code ${code}`)));
  });
  const { tradesPerSecond, launches, trades, heapMb, peakMb, coinsKept, keptWatched } = report;
  return [
    {
      name: "Trades from logs to updated coins",
      measured: `${whole(tradesPerSecond)} a second of processor time`,
      target: { id: "market.trades", figure: tradesPerSecond, atLeast: 20_000, unit: "a second" },
    },
    {
      name: `Peak memory through ${whole(launches)} launches and ${whole(trades)} trades`,
      measured: `${whole(peakMb)} MB`,
      target: { id: "market.peak", figure: peakMb, atMost: 600, unit: "MB" },
    },
    {
      name: "Live heap after a third of them, and after all",
      measured: `${whole(heapMb[0])} MB, ${whole(heapMb[1])} MB; ${whole(coinsKept)} coins kept`,
      target: { id: "market.heap", figure: heapMb[1] / heapMb[0], atMost: 1.15, unit: "×" },
      voidBecause: !keptWatched && "the watched coin was dropped",
    },
  ];
}
