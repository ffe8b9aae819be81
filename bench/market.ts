import { startChild } from "./child";
import type { MarketLoad } from "./market-load";
import { processorSeconds } from "./meters";
import { percentile, type Result, whole } from "./result";
import { PUMP_SDK } from "./sdk-buyer";

const [TURNS, TRADES_IN_A_TURN] = [100, 2_000];
const LAUNCHES = 300_000;
/** 20,000 trades a second, on a machine where the SDK decodes 86,000. */
const MOST_RATIO = 86_000 / 20_000;

const micros = (seconds: number) => `${(seconds * 1e6).toFixed(1)} µs`;

/** The server and the SDK take turns, each in its own process, so that neither collects the other's garbage. */
export async function run(): Promise<Result[]> {
  const load = startChild<MarketLoad>("market-load");
  try {
    const events = await load.call("tradeEvents", TRADES_IN_A_TURN);
    const sdkTurns: number[] = [];
    let seconds = 0;
    for (let turn = 0; turn < TURNS; turn++) {
      seconds += await load.call("timeTrades", TRADES_IN_A_TURN);
      sdkTurns.push(processorSeconds(() => events.forEach((data) => PUMP_SDK.decodeTradeEventBc(data.subarray(8)))));
    }
    // Our mean counts every collection, while the SDK's median leaves its slow turns out.
    const ours = seconds / TURNS / TRADES_IN_A_TURN;
    const sdk = percentile(sdkTurns, 0.5) / TRADES_IN_A_TURN;
    const charted = await load.call("tradesWereCharted");
    const { trades, heapMb, peakMb, coinsKept, keptWatched } = await load.call("launchMany", LAUNCHES);
    return [
      {
        name: "Processor time for a trade, from its logs to the updated coin",
        measured: `${micros(ours)}, which is ${whole(1 / ours)} a second`,
        baseline: `${micros(sdk)} for the official SDK to decode its event, and no more`,
        target: { id: "market.trades", figure: ours / sdk, atMost: MOST_RATIO, unit: "×" },
        voidBecause: !charted && "the trades did not reach their coins",
      },
      {
        name: `Peak memory through ${whole(LAUNCHES)} launches and ${whole(trades)} trades`,
        measured: `${whole(peakMb)} MB`,
        target: { id: "market.peak", figure: peakMb, atMost: 600, unit: "MB" },
      },
      {
        name: "Live heap after all of them",
        measured: `${whole(heapMb.late)} MB, with ${whole(coinsKept)} coins kept`,
        baseline: `${whole(heapMb.early)} MB after a third`,
        target: { id: "market.heap", figure: heapMb.late / heapMb.early, atMost: 1.15, unit: "×" },
        voidBecause: !keptWatched && "the watched coin was dropped",
      },
    ];
  } finally {
    await load.stop();
  }
}
