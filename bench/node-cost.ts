import { type Cost, COUNTED_SECONDS, HELD, measureCosts, type Use, WARM_UP_SECONDS } from "./node-cost/costs";
import { growth } from "./node-cost/metered-node";
import { buildRelease, NO_RELEASE, RELEASE } from "./release";
import { ms, type Result } from "./result";

const [DAYS, DAY_SECONDS, OPEN_SECONDS] = [30, 86_400, 8 * 3_600];
const MOST = { closed: 1_000_000, open: 10_000_000, processor: 0.25 };

const perSecond = ({ readings: [, from, to] }: Cost) => (to!.credits - from!.credits) / COUNTED_SECONDS;
const allMonth = (cost: Cost) => perSecond(cost) * DAY_SECONDS * DAYS;
const millions = (credits: number) => `${(credits / 1e6).toFixed(2)} million credits a month`;
const coreShare = ({ readings: [, from, to] }: Cost) =>
  (to!.processorMs - from!.processorMs) / (COUNTED_SECONDS * 1_000);
const ofCore = (cost: Cost) => `${(100 * coreShare(cost)).toFixed(2)}% of a core`;

/** Each day the terminal is opened once, at the cost of the warm-up, and stays open for 8 hours. */
function workingMonth(closed: Cost, open: Cost) {
  const opening = open.readings[1]!.credits - open.readings[0]!.credits;
  const rest = perSecond(open) * (OPEN_SECONDS - WARM_UP_SECONDS) + perSecond(closed) * (DAY_SECONDS - OPEN_SECONDS);
  return (opening + rest) * DAYS;
}

const describeMonth = (closed: Cost, open: Cost) => `${millions(workingMonth(closed, open))}; ${open.screen!.summary}`;
const screenFlaw = (open: Cost) => open.flaws[0] ?? (!open.screen!.whole && "a figure on screen was given up");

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

export async function run(): Promise<Result[]> {
  const root = buildRelease();
  const both = (use: Omit<Use, "terminal">) => [false, true].map((terminal) => ({ ...use, terminal }));
  const [closed, open, closedUnrecorded, openUnrecorded, releaseClosed, releaseOpen] = (await measureCosts([
    ...both({}),
    ...both({ env: { RECORDINGS_MB: "0" } }),
    ...(root ? both({ root }) : []),
  ])) as [Cost, Cost, Cost, Cost, Cost?, Cost?];
  const ofRelease = (describe: (closed: Cost, open: Cost) => string) =>
    releaseClosed && releaseOpen ? `release ${RELEASE}: ${describe(releaseClosed, releaseOpen)}` : NO_RELEASE;
  const processor = releaseOpen && coreShare(open) / coreShare(releaseOpen);
  const bills = (id: string, setting: string, shut: Cost, used: Cost): Result[] => [
    {
      name: `Terminal closed${setting}; 2 wallets, ${HELD.coins} guarded positions on coins with ${HELD.tradesPerSecond} trade a second each`,
      measured: millions(allMonth(shut)),
      baseline: ofRelease((cost) => millions(allMonth(cost))),
      target: { id: `${id}closed`, figure: allMonth(shut), atMost: MOST.closed, unit: "credits" },
      voidBecause: shut.flaws[0],
      details: breakdown(shut),
    },
    {
      name: "The same, with 8 hours a day on the feed, the New list and a chart",
      measured: describeMonth(shut, used),
      baseline: ofRelease(describeMonth),
      target: { id: `${id}open`, figure: workingMonth(shut, used), atMost: MOST.open, unit: "credits" },
      voidBecause: screenFlaw(used),
      details: [...breakdown(used), ...used.screen!.details],
    },
  ];
  return [
    ...bills("node-cost.", "", closed, open),
    ...bills("node-cost.unrecorded-", ", with recording off", closedUnrecorded, openUnrecorded),
    {
      name: "The server's processor time with that terminal open",
      measured: processor === undefined ? ofCore(open) : `${ofCore(open)}: ${processor.toFixed(2)}×`,
      baseline: ofRelease((_, used) => ofCore(used)),
      ...(processor !== undefined && {
        target: { id: "node-cost.processor", figure: processor, atMost: MOST.processor, unit: "×" },
      }),
      voidBecause: screenFlaw(open) || releaseOpen?.flaws[0],
      details: [`with the terminal closed: ${ofCore(closed)}; ${ofRelease(ofCore)}`],
    },
    {
      name: "Price move → signed exit at the node, for the first stop after four idle minutes",
      measured: firstStop(closed),
      baseline: ofRelease(firstStop),
    },
  ];
}

export async function runUnlimited(): Promise<Result[]> {
  const [cost] = (await measureCosts([{ terminal: true, env: { NODE_CREDITS_PER_MONTH: "0" } }])) as [Cost];
  return [
    {
      name: "NODE_CREDITS_PER_MONTH=0, with the terminal always open",
      measured: `${millions(allMonth(cost))}; ${ofCore(cost)}; ${cost.screen!.summary}`,
      voidBecause: cost.flaws[0],
      details: breakdown(cost),
    },
  ];
}
