import { linkSync } from "node:fs";
import { join } from "node:path";
import { listRecordings } from "../server/research/recordings/recording-file";
import { AUTHORS, POSTS_A_DAY, writeDays } from "./replay/made-up-recordings";
import { filesIn, folderIn, inScratch, withReader } from "./replay/scratch";
import { type Result, whole } from "./result";

const DAYS = 30;
const POSTS = DAYS * POSTS_A_DAY;
const TRADE = "coin buy 0.5 sl 25 tp 100";

const seconds = (figure: { seconds: number }) => `${figure.seconds.toFixed(1)} s`;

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

export const run = (): Promise<Result[]> => inScratch(month);
