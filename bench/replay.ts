import { linkSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../practice/random";
import { listRecordings } from "../server/research/recordings/recording-file";
import { tempFolder } from "../tests/support/temp-folder";
import { startChild } from "./child";
import { AUTHORS, modelOf, POSTS_A_DAY, writeDays } from "./replay/made-up-recordings";
import type { Reader } from "./replay/reader";
import { venuePaths } from "./replay/venue-paths";
import { type Result, whole } from "./result";

const DAYS = 30;
const POSTS = DAYS * POSTS_A_DAY;
const TRADE = "coin buy 0.5 sl 25 tp 100";
const HELD = { line: "when tier1 coin buy 0.1 sl 90 tp 900", authors: AUTHORS, recordings: 4, states: 5_000 };

const seconds = (figure: { seconds: number }) => `${figure.seconds.toFixed(1)} s`;
const filesIn = (folder: string) => listRecordings(folder).map((name) => statSync(join(folder, name)));

function folderIn(parent: string, name: string) {
  mkdirSync(join(parent, name));
  return join(parent, name);
}

async function withReader<Figures>(measure: (reader: ReturnType<typeof startChild<Reader>>) => Promise<Figures>) {
  const reader = startChild<Reader>("./replay/reader.ts");
  return measure(reader).finally(reader.stop);
}

async function month(scratch: string): Promise<Result[]> {
  const all = folderIn(scratch, "all");
  const tenth = folderIn(scratch, "tenth");
  const states = writeDays(all, DAYS);
  for (const name of listRecordings(all).slice(0, POSTS / 10)) linkSync(join(all, name), join(tenth, name));
  const gigabytes = filesIn(all).reduce((sum, { blocks }) => sum + blocks * 512, 0) / 1e9;

  // Each process first runs untimed, since compiling would slow the tenth and flatter the ratio.
  const rule = { line: `when tier1 ${TRADE}`, authors: AUTHORS };
  const { small, large } = await withReader(async ({ call }) => {
    await call("replay", { ...rule, folder: tenth });
    return {
      small: await call("replay", { ...rule, folder: tenth }),
      large: await call("replay", { ...rule, folder: all }),
    };
  });
  const { decoding, scores } = await withReader(async ({ call }) => {
    await call("decode", tenth);
    const decoding = await call("decode", all);
    return { decoding, scores: await call("scores", { line: `when @author ${TRADE}`, authors: [], folder: tenth }) };
  });
  if (large.trades + large.skipped !== POSTS || large.trades < 0.09 * POSTS)
    throw new Error(`The rule made ${large.trades} trades and skipped ${large.skipped} posts`);

  return [
    {
      name: `${DAYS} days of recordings on disk`,
      measured: `${gigabytes.toFixed(2)} GB`,
      target: { id: "replay.disk", figure: gigabytes, atMost: 2, unit: "GB" },
      details: [`${whole(POSTS)} posts, and ${whole(states)} states of pools`],
    },
    {
      name: "One rule replayed over them, in processor time",
      measured: `${seconds(large)}, ${(large.seconds / decoding.seconds).toFixed(2)}×`,
      baseline: `${seconds(decoding)} to read, unzip and parse them`,
      target: { id: "replay.time", figure: large.seconds / decoding.seconds, atMost: 3, unit: "×" },
      details: [`${whole(large.trades)} trades, ${whole(large.open)} of them held to the end of their recording`],
    },
    {
      name: "The replay's peak memory",
      measured: `${whole(large.peakMb)} MB`,
      target: { id: "replay.memory", figure: large.peakMb, atMost: 500, unit: "MB" },
    },
    {
      name: "Ten times the recordings",
      measured: `${(large.seconds / small.seconds).toFixed(1)}× as long`,
      baseline: `${seconds(small)} for the first ${DAYS / 10} days`,
      target: { id: "replay.tenfold", figure: large.seconds / small.seconds, atMost: 12, unit: "×" },
    },
    {
      name: `The scores of ${scores.authors} authors over the first ${DAYS / 10} days, in processor time`,
      measured: seconds(scores),
    },
  ];
}

/** No exit is reached, so every state is restored and quoted. */
async function stateCosts(scratch: string): Promise<Result[]> {
  const random = new Random(1);
  const states = HELD.recordings * HELD.states;
  const paths = await venuePaths(HELD.states);
  return withReader(async ({ call }) => {
    const results: Result[] = [];
    for (const [venue, path] of paths) {
      const folder = folderIn(scratch, venue);
      for (let place = 0; place < HELD.recordings; place++) modelOf(random, [path]).write(folder, place, AUTHORS[0]!);
      const bytes = filesIn(folder).reduce((sum, { size }) => sum + size, 0);
      await call("replay", { ...HELD, folder });
      const { open, seconds } = await call("replay", { ...HELD, folder });
      if (open !== HELD.recordings) throw new Error(`Only ${open} trades on ${venue} were held to the end`);
      const measured = `${(bytes / states).toFixed(0)} bytes, and ${((seconds * 1e6) / states).toFixed(1)} µs to replay`;
      results.push({ name: `One state of a held coin on ${venue}`, measured });
    }
    return results;
  });
}

export async function run(): Promise<Result[]> {
  const { path, remove } = tempFolder();
  try {
    return [...(await month(path)), ...(await stateCosts(path))];
  } finally {
    remove();
  }
}
