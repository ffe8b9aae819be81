import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Random } from "../../practice/random";
import { DAY_MS } from "../../server/base/durations";
import { toRecordedPost } from "../../server/research/recordings/recorded-post";
import { RECORDED_MS } from "../../server/research/recordings/recording";
import { nameOf, toLine } from "../../server/research/recordings/recording-file";
import { type PoolSighting, RecordingWriter } from "../../server/research/recordings/recording-writer";
import { curveAt, PUMP, START } from "../../tests/research/made-recordings";
import { makePost } from "../../tests/support/posts";
import { wordFor } from "../made-up-logs";

export const POSTS_A_DAY = 2_000;
export const AUTHORS = Array.from(
  { length: 200 },
  (_, id) => ({ network: "x", handle: `author${id}`, id: `${id}` }) as const,
);
/** More than a day's posts with coins, since a rule buys a coin only once in a day. */
const MODELS = 300;
/** Mainnet's curves change 62 times a second, which is 112 times for each launch. A post's own coin gets ten times that. */
const MEAN_STATES = { leader: 1_120, copycat: 112 };
const WRITE_MS = 30_000;
const CHOOSING_MS = 61_000;

/** A coin's states, each with its time since the post. */
export type Path = { atMs: number; marketCap: number; sighting: PoolSighting }[];

/** A pump curve whose price walks by up to 3.5% at each state. Half of the states fall in the first eight minutes. */
function walk(random: Random, meanStates: number, sol: number): Path {
  const count = 1 + Math.round(-Math.log(1 - random.fraction()) * (meanStates - 1));
  const fromMs = random.whole(200, 20_000);
  const times = Array.from({ length: count - 1 }, () => fromMs + random.fraction() ** 3 * (RECORDED_MS - fromMs - 1));
  return [fromMs, ...times.sort((a, b) => a - b)].map((atMs) => {
    sol = Math.min(84, Math.max(0.1, (30 + sol) * Math.exp(random.between(-0.0175, 0.0175)) - 30));
    return { atMs, marketCap: (30 + sol) ** 2 * 4.66, sighting: { venue: PUMP, state: curveAt(sol) } };
  });
}

/** Drives a writer as the recorder does. The result writes that recording for any post. */
export function modelOf(random: Random, paths: Path[]) {
  const words = Array.from({ length: random.whole(5, 40) }, () => wordFor(random.whole(0, 5_000)).toLowerCase());
  const post = makePost(`${paths.length > 0 ? "$PEPE " : ""}${words.join(" ")}`);
  const writer = new RecordingWriter(toRecordedPost({ post, missed: false, now: 0 }));
  writer.isNew = false;
  const coins = paths.map(() => ({ mint: random.address(), developer: random.address() }));
  const events = paths.flatMap((path, coin) => path.map((state) => ({ ...state, coin })));
  events.sort((a, b) => b.atMs - a.atMs);
  const linked = new Map();
  const look = (now: number) => writer.look(now, { lookups: [], linked: [...linked.values()] });
  const writes: string[] = [];

  for (let now = WRITE_MS; now <= RECORDED_MS; now += WRITE_MS) {
    while (events.length > 0 && events.at(-1)!.atMs <= now) {
      const { atMs, marketCap, sighting, coin } = events.pop()!;
      const figures = { marketCap, holders: Math.round(marketCap / 100), devWalletPercent: 3, top10Percent: 25 };
      const rest = { symbol: "PEPE", link: "ticker", bundlePercentage: 4, sniperPercentage: 6 };
      const created_at = new Date(START).toISOString();
      linked.set(coin, { traits: null, coin: { ...coins[coin], ...figures, ...rest, created_at } });
      if (atMs <= CHOOSING_MS) look(atMs);
      if (writes.length === 0) writer.solPrice(atMs, 150);
      writer.pool(atMs, coins[coin]!.mint, sighting);
    }
    look(now);
    if (paths.length > 0) writer.solPrice(now, random.between(149, 151));
    if (paths.length > 0 || now - WRITE_MS <= CHOOSING_MS || now === RECORDED_MS) writes.push(writer.takeLines(now));
  }

  const later = Buffer.concat(writes.slice(1).map((lines) => gzipSync(lines)));
  function write(folder: string, place: number, author: (typeof AUTHORS)[number]) {
    const at = START + (place * DAY_MS) / POSTS_A_DAY;
    const id = String(2_000_000_000_000_000_000n + BigInt(place));
    const url = `https://x.com/${author.handle}/status/${id}`;
    const own = { ...writer.post, id, at, createdAt: new Date(at).toISOString(), author, name: author.handle, url };
    writeFileSync(join(folder, nameOf(own)), Buffer.concat([gzipSync(toLine(own) + writes[0]), later]));
  }
  return { write, states: paths.flat().length };
}

/** Every tenth post has a leading coin and up to four copycats. Returns how many states were written. */
export function writeDays(folder: string, days: number) {
  const random = new Random(1);
  const copycats = () => Array.from({ length: random.whole(0, 4) }, () => walk(random, MEAN_STATES.copycat, 2));
  const withCoins = Array.from({ length: MODELS }, () =>
    modelOf(random, [walk(random, MEAN_STATES.leader, 15), ...copycats()]),
  );
  const without = Array.from({ length: MODELS }, () => modelOf(random, []));
  let states = 0;
  for (let place = 0; place < days * POSTS_A_DAY; place++) {
    const model = place % 10 === 0 ? withCoins[(place / 10) % MODELS]! : random.pick(without);
    model.write(folder, place, random.pick(AUTHORS));
    states += model.states;
  }
  return states;
}
