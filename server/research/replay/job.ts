import { Refusal } from "../../../protocol/base/errors";
import type { Basis, Comparison, RecordedChart, Replay, Scores } from "../../../protocol/research/replay";
import type { Address } from "../../../protocol/solana/address";
import type { PostRule } from "../../automation/rules/occasions";
import { PricePath } from "../../positions/journal/price-path";
import { readRecording } from "../recordings/recording-file";
import { compareExits, type JournalEntry } from "./compare-exits";
import type { TradeTerms } from "./paper-account";
import { type ReplayedRule, replayRule } from "./replay-rule";
import { scoreAuthors } from "./score-authors";
import { Survey } from "./survey";
import { Tape } from "./tape";

export interface Trade extends Pick<Basis, "description" | "simulated"> {
  terms: TradeTerms;
}

export type Task =
  | ({ type: "replay"; replayed: ReplayedRule } & Trade)
  | ({ type: "compare"; source: ReplayedRule | JournalEntry[] } & Trade)
  | ({ type: "scores"; rule: PostRule } & Trade)
  | { type: "chart"; recording: string; mint: Address };

/** Plain data. Doing it needs no database and no network. */
export type Job = Task & { folder: string };

/** Does a job somewhere, and resolves with the answer as JSON, which the server then need not parse. */
export type JobRunner = (job: Job, onProgress: (share: number) => void, signal?: AbortSignal) => Promise<string>;

function chartOf(folder: string, name: string, mint: Address): RecordedChart {
  const path = new PricePath();
  try {
    const recording = readRecording(folder, name);
    const tape = new Tape(recording.entries(), mint);
    const plot = (): void => {
      const { marketCapUsd, nowMs, scene } = tape;
      if (scene.status === "live" && marketCapUsd !== null) path.add(recording.post.at + nowMs, marketCapUsd);
      else path.noteBreak();
    };
    for (; tape.nextMs <= tape.endMs; plot()) tape.step();
    tape.playTo(tape.endMs);
    plot();
  } catch {
    throw new Refusal("recording.unknown", "That recording has been removed, or is damaged.");
  }
  return { paths: path.runs };
}

/** It keeps its thread busy until it is done. */
export function doJob(job: Job, onProgress: (share: number) => void): Replay | Comparison | Scores | RecordedChart {
  if (job.type === "chart") return chartOf(job.folder, job.recording, job.mint);
  const { terms, description, simulated } = job;
  const survey = new Survey(job.folder, onProgress);
  const basis = (): Basis => ({ ...survey.basis, description, simulated, delayMs: terms.delayMs });
  if (job.type === "replay") return { ...replayRule(survey, job.replayed, terms), ...basis() };
  if (job.type === "compare") return { ...compareExits(survey, job.source, terms), ...basis() };
  return { authors: scoreAuthors(survey, job.rule, terms), ...basis() };
}
