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
      target: "at least 20,000 a second",
      met: tradesPerSecond >= 20_000,
    },
    {
      name: `Peak memory through ${whole(launches)} launches and ${whole(trades)} trades`,
      measured: `${whole(peakMb)} MB`,
      target: "under 600 MB",
      met: peakMb < 600,
    },
    {
      name: "Live heap after a third of them, and after all",
      measured: `${whole(heapMb[0])} MB, ${whole(heapMb[1])} MB; ${whole(coinsKept)} coins kept`,
      target: "at most 15% more, with the watched coin kept",
      met: heapMb[1] <= heapMb[0] * 1.15 && keptWatched,
    },
  ];
}
