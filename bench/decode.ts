import { randomBytes } from "node:crypto";
import { World } from "../practice/world";
import { systemClock } from "../protocol/base/clock";
import { DEFAULT_LABELS } from "../server/venues/labels";
import { decodePump } from "../server/venues/pump/decoder";
import { anyOf, MadeUpLogs, recordModelLogs } from "./made-up-logs";
import { processorSeconds } from "./meters";
import { percentile, type Result, whole } from "./result";
import { PUMP_SDK } from "./sdk-buyer";

const [ROUNDS, EVENTS_PER_ROUND, COINS] = [30, 2_500, 500];
const TARGET = 10;

function perSecond(events: Buffer[], decode: (event: Buffer) => unknown) {
  let last: unknown;
  const seconds = processorSeconds(() => {
    for (const event of events) last = decode(event);
  });
  return { last, rate: events.length / seconds };
}

/**
 * Both take the same bytes in turns, and must agree. Ours also writes the addresses in base58, which the SDK leaves to
 * its caller. The traders are drawn from 50,000 wallets.
 */
export async function run(): Promise<Result[]> {
  const world = new World({ clock: systemClock, seed: 1, quiet: true });
  const logs = new MadeUpLogs(recordModelLogs(world));
  const mints = Array.from({ length: COINS }, () => randomBytes(32));
  const context = { mintsOf: () => undefined, labels: DEFAULT_LABELS, events: [], earlier: [] };

  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const events = Array.from({ length: EVENTS_PER_ROUND }, () => logs.tradeEvent(anyOf(mints)));
    const mine = perSecond(events, (data) => decodePump({ data }, context));
    const sdk = perSecond(events, (data) => PUMP_SDK.decodeTradeEventBc(data.subarray(8)));
    const [a, b] = [mine, sdk].map(({ last }) => last as Record<string, unknown>);
    if ([a!.mint, a!.trader, a!.tokenAmount].join() !== [b!.mint, b!.user, b!.tokenAmount].join())
      throw new Error("The two decoders disagree");
    ours.push(mine.rate);
    theirs.push(sdk.rate);
  }
  const [mine, baseline] = [percentile(ours, 0.5), percentile(theirs, 0.5)];
  return [
    {
      name: "Decode pump trade events",
      measured: `${whole(mine)} a second, ${(mine / baseline).toFixed(1)}× faster`,
      baseline: `${whole(baseline)} a second with the official SDK`,
      target: { id: "decode.pump", figure: mine / baseline, atLeast: TARGET, unit: "×" },
    },
  ];
}
