import { defaultSettings } from "../../protocol/accounts/default-settings";
import { entryOf } from "../../protocol/posts/tiers";
import type { Replay, Scores } from "../../protocol/research/replay";
import { listRecordings, readRecording } from "../../server/research/recordings/recording-file";
import { doJob, type Job } from "../../server/research/replay/job";
import { termsOf } from "../../tests/research/made-recordings";
import { serve } from "../child";
import { processorSeconds } from "../meters";

interface Given {
  folder: string;
  line: string;
  /** Those of the first tier. */
  authors: Parameters<typeof entryOf>[0][];
}

function timed<Counts>(work: () => Counts) {
  let counts!: Counts;
  const seconds = processorSeconds(() => (counts = work()));
  return { ...counts, seconds, peakMb: (process.resourceUsage().maxRSS * 1_024) / 1e6 };
}

function answerTo(type: "replay" | "scores", { folder, line, authors }: Given) {
  const { rule, terms } = termsOf(line);
  const feedTriage = { ...defaultSettings.feedTriage, tier1: authors.map(entryOf) };
  const everyPost = { ...rule, max: Infinity, bindings: { authors: [] } };
  const trade = { terms: { ...terms, settings: { ...defaultSettings, feedTriage } }, description: "", simulated: true };
  const job = { type, folder, rule: everyPost, replayed: { rule: everyPost, unknownHandles: [] }, ...trade };
  const answer = doJob(job as Job, () => undefined) as Replay & Scores;
  if (answer.damaged > 0) throw new Error(`${answer.damaged} recordings could not be read`);
  return { ...answer, bytes: JSON.stringify(answer).length };
}

const methods = {
  decode: (folder: string) =>
    timed(() => ({
      entries: listRecordings(folder).reduce((sum, name) => sum + readRecording(folder, name).entries().length, 0),
    })),
  replay: (given: Given) =>
    timed(() => {
      const { trades, skippedCount } = answerTo("replay", given);
      const open = trades.filter(({ ending }) => ending === "open").length;
      return { trades: trades.length, open, skipped: skippedCount };
    }),
  scores: (given: Given) => timed(() => ({ authors: answerTo("scores", given).authors.length })),
};
export type Reader = typeof methods;

serve(methods);
