import { type LiveServer, startLiveServer } from "./live-server";
import { buildRelease, NO_RELEASE, RELEASE } from "./release";
import { percentile, type Result, spread, whole } from "./result";
import { startRaceNet, Stopwatch } from "./stopwatch";

const MOST_SLOWDOWN = 1.2;

/** Whether reading less from the node has slowed a stop. The net is quiet, so that its logs do not slow the release. */
export async function run(): Promise<Result[]> {
  const name = "Price move → signed exit at the node";
  const root = buildRelease();
  if (!root) return [{ name, measured: NO_RELEASE }];
  const net = await startRaceNet();
  const stopwatch = new Stopwatch(net);
  const servers: LiveServer[] = [];
  try {
    for (const options of [{}, { root }]) servers.push(await startLiveServer(net, options));
    const [ours, release] = await stopwatch.race(servers, { rounds: 3, stopsInRound: 20 });
    const ratio = percentile(ours!, 0.5) / percentile(release!, 0.5);
    return [
      {
        name,
        measured: `${spread(ours!, 95)}: p50 ${ratio.toFixed(2)}×`,
        baseline: `release ${RELEASE}: ${spread(release!, 95)}, ${whole(release!.length)} stops each`,
        target: { id: "one-stop.p50", figure: ratio, atMost: MOST_SLOWDOWN, unit: "×" },
      },
    ];
  } finally {
    for (const server of servers) await server.stop();
    await net.close();
  }
}
