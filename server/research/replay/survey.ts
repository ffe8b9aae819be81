import type { Basis } from "../../../protocol/research/replay";
import { type Outcome, ResultSeries } from "../../positions/journal/result-series";
import { isoTime } from "../../store/database";
import { readCoverage, unrecordedBetween } from "../recordings/coverage";
import type { Recording } from "../recordings/recording";
import { listRecordings, readRecording } from "../recordings/recording-file";
import type { Played } from "./play-trade";

/** One pass over the recordings, oldest first. Only a few are in memory at a time, and a damaged one is left out. */
export class Survey {
  private readonly damaged = new Set<string>();
  private count = 0;
  private from: number | undefined;
  private to: number | undefined;

  constructor(
    private readonly folder: string,
    private readonly onProgress: (share: number) => void,
  ) {}

  get basis(): Pick<Basis, "recordings" | "from" | "to" | "unrecordedMs" | "damaged"> {
    const [from = null, to = null] = [this.from, this.to].map((at) => (at === undefined ? null : isoTime(at)));
    const unrecordedMs = unrecordedBetween(readCoverage(this.folder), this.from ?? 0, this.to ?? 0);
    return { recordings: this.count, from, to, unrecordedMs, damaged: this.damaged.size };
  }

  readonly guard = ({ name }: Pick<Recording, "name">, step: () => void): void => {
    try {
      step();
    } catch (error) {
      // It was the oldest, and has just been removed to make room.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") this.damaged.add(name);
    }
  };

  each(take: (recording: Recording) => void, isWanted: (name: string) => boolean = () => true): void {
    const names = listRecordings(this.folder).filter(isWanted);
    for (const [done, name] of names.entries()) {
      this.onProgress(done / names.length);
      this.guard({ name }, () => {
        const recording = readRecording(this.folder, name);
        take(recording);
        this.count++;
        this.from ??= recording.post.at;
        this.to = recording.post.at;
      });
    }
  }
}

export function outcomeOf({ name, post }: Recording, played: Played & { type: "traded" }): Outcome {
  const { invested, fees } = played.account;
  return { id: name, closedMs: post.at + played.closedMs, invested, fees, realised: played.realised };
}

export function seriesOf<Item extends Outcome>(outcomes: readonly Item[]): ResultSeries<Item> {
  const series = new ResultSeries<Item>();
  for (const outcome of outcomes) series.add(outcome);
  return series;
}
