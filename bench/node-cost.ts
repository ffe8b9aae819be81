import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import { type LiveServer, startLiveServer } from "./live-server";
import { type Cost, COUNTED_SECONDS, HELD, measureCosts, WARM_UP_SECONDS } from "./node-cost/costs";
import { growth } from "./node-cost/metered-node";
import { buildRelease, RELEASE } from "./release";
import { ms, percentile, type Result, spread, whole } from "./result";
import { Stopwatch } from "./stopwatch";

const [DAYS, DAY_SECONDS, OPEN_SECONDS] = [30, 86_400, 8 * 3_600];
const MOST = { closed: 1_000_000, open: 10_000_000, slowdown: 1.2 };
const NO_RELEASE = `skipped: this copy's git history does not hold release ${RELEASE}`;

const perSecond = ({ readings: [, from, to] }: Cost) => (to!.credits - from!.credits) / COUNTED_SECONDS;
const allMonth = (cost: Cost) => perSecond(cost) * DAY_SECONDS * DAYS;
const millions = (credits: number) => `${(credits / 1e6).toFixed(2)} million credits a month`;

/** Each day the terminal is opened once, at the cost of the warm-up, and stays open for 8 hours. */
function workingMonth(closed: Cost, open: Cost) {
  const opening = open.readings[1]!.credits - open.readings[0]!.credits;
  const rest = perSecond(open) * (OPEN_SECONDS - WARM_UP_SECONDS) + perSecond(closed) * (DAY_SECONDS - OPEN_SECONDS);
  return (opening + rest) * DAYS;
}

function breakdown(cost: Cost) {
  const [, from, to] = cost.readings;
  const rates = (what: "calls" | "refused" | "socketBytes", unit: string, divisor = 1) =>
    growth(from!, to!, what).map(
      ([name, count]) => `${(count / divisor / COUNTED_SECONDS).toFixed(3).padStart(9)} ${unit}  ${name}`,
    );
  return [
    `${perSecond(cost).toFixed(3).padStart(9)} credits/s  in all`,
    ...rates("calls", "calls/s  "),
    ...rates("refused", "refused/s"),
    ...rates("socketBytes", "kB/s     ", 1_000),
    ...cost.flaws,
  ];
}

function firstStop({ firstStop }: Cost) {
  const calls = firstStop!.calls.map(([method, count]) => `${count} ${method}`).join(", ");
  return `${ms(firstStop!.ms)} (calls meanwhile: ${calls || "none"})`;
}

async function costResults(root: URL | undefined): Promise<Result[]> {
  const [closed, open, everything, releaseClosed, releaseOpen] = (await measureCosts([
    { terminal: false },
    { terminal: true },
    { terminal: true, env: { NODE_CREDITS_PER_MONTH: "0" } },
    ...(root ? [false, true].map((terminal) => ({ terminal, root })) : []),
  ])) as [Cost, Cost, Cost, Cost?, Cost?];
  const ofRelease = (describe: (closed: Cost, open: Cost) => string) =>
    releaseClosed && releaseOpen ? `release ${RELEASE}: ${describe(releaseClosed, releaseOpen)}` : NO_RELEASE;
  return [
    {
      name: `Terminal closed; 2 wallets, ${HELD.coins} guarded positions on coins with ${HELD.tradesPerSecond} trade a second each`,
      measured: millions(allMonth(closed)),
      baseline: ofRelease((cost) => millions(allMonth(cost))),
      target: { id: "node-cost.closed", figure: allMonth(closed), atMost: MOST.closed, unit: "credits" },
      voidBecause: closed.flaws[0],
      details: breakdown(closed),
    },
    {
      name: "The same, with 8 hours a day on the feed, the New list and a chart",
      measured: `${millions(workingMonth(closed, open))}; ${open.screen!.summary}`,
      baseline: ofRelease((shut, used) => `${millions(workingMonth(shut, used))}; ${used.screen!.summary}`),
      target: { id: "node-cost.open", figure: workingMonth(closed, open), atMost: MOST.open, unit: "credits" },
      voidBecause: open.flaws[0] ?? (!open.screen!.whole && "a figure on screen was given up"),
      details: [...breakdown(open), ...open.screen!.details],
    },
    {
      name: "NODE_CREDITS_PER_MONTH=0, with that terminal always open",
      measured: `${millions(allMonth(everything))}; ${everything.screen!.summary}`,
      details: breakdown(everything),
    },
    {
      name: "Price move → signed exit at the node, for the first stop after five idle minutes",
      measured: firstStop(closed),
      baseline: ofRelease(firstStop),
    },
  ];
}

/** On a quiet net, so that reading the whole market does not slow the release. */
async function stopResult(root: URL | undefined): Promise<Result> {
  const name = "Price move → signed exit at the node";
  if (!root) return { name, measured: NO_RELEASE };
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const stopwatch = new Stopwatch(net);
  const servers: LiveServer[] = [];
  try {
    for (const options of [{}, { root }]) servers.push(await startLiveServer(net, options));
    const [ours, release] = await stopwatch.race(servers, { rounds: 5, stopsInRound: 20 });
    const ratio = percentile(ours!, 0.5) / percentile(release!, 0.5);
    return {
      name,
      measured: `${spread(ours!, 95)}: p50 ${ratio.toFixed(2)}×`,
      baseline: `release ${RELEASE}: ${spread(release!, 95)}, ${whole(release!.length)} stops each`,
      target: { id: "node-cost.stop", figure: ratio, atMost: MOST.slowdown, unit: "×" },
    };
  } finally {
    for (const server of servers) await server.stop();
    await net.close();
  }
}

export async function run(): Promise<Result[]> {
  const release = buildRelease();
  const stops = await stopResult(release);
  return [...(await costResults(release)), stops];
}
