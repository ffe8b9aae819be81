import pLimit from "p-limit";
import type { Cancel, Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { ComparisonRequest, ReplayRequest, ResearchStatus } from "../../protocol/research/replay";
import type { Address } from "../../protocol/solana/address";
import { lamports } from "../../protocol/solana/money";
import type { UserSettings } from "../accounts/user-settings";
import { type BindingParts, findAuthor } from "../automation/rules/bind-rule";
import { MINUTE_MS } from "../base/durations";
import type { LandingDelay } from "../execution/paper/landing-delay";
import type { Journal } from "../positions/journal/journal";
import type { Recorder } from "./recordings/recorder";
import type { RecordingStore } from "./recordings/recording-store";
import { bindReplay, bindTrips, bindUsualTrade, type ReplayContext, walletChooser } from "./replay-terms";
import type { JournalEntry } from "./replay/compare-exits";
import { doJob, type JobRunner, type Task } from "./replay/job";

export interface ResearchDesk extends BindingParts {
  settings: UserSettings;
  journal: Journal;
  landingDelay: LandingDelay;
  recorder: Recorder;
  store: RecordingStore;
  runJob: JobRunner;
  simulated: boolean;
  buyStaleMs: number;
  mostFeeBps: number;
  clock: Clock;
}

interface KeptScores {
  /** Identifies the trade settings that these scores were worked out with. */
  key: string;
  answer: Promise<string>;
  /** On the monotonic clock. */
  keptUntil: number;
  stop: AbortController;
}

/** Each may take a core and a few hundred megabytes. */
const MOST_JOBS_AT_ONCE = 2;
const MOST_TRIPS = 5_000;
/** Scores are worked out at most this often, and for at most this share of the time. */
const SCORES = { keptMs: 5 * MINUTE_MS, shareOfTime: 1 / 30 };

/** Answers users' questions about the recordings. Each answer is JSON, made in another process. */
export class Research {
  private readonly inTurn = pLimit(MOST_JOBS_AT_ONCE);
  /** Apart, so that a replay never waits behind every user's scores, nor a chart behind a replay. */
  private readonly scoring = pLimit(1);
  private readonly charting = pLimit(1);
  /** By user. */
  private readonly running = new Map<string, { progress: number; stop: AbortController }>();
  private readonly scores = new Map<string, KeptScores>();
  private readonly stopped = new AbortController();

  constructor(private readonly parts: ResearchDesk) {}

  start(): Cancel {
    return () => {
      this.stopped.abort();
      for (const userId of this.running.keys()) this.cancel(userId);
    };
  }

  status(userId: string): ResearchStatus {
    const { recorder, store } = this.parts;
    const progress = this.running.get(userId)?.progress ?? null;
    return { paused: recorder.paused, recordings: store.count, bytes: store.bytes, ...store.caps, progress };
  }

  async replay(userId: string, request: ReplayRequest): Promise<string> {
    const context = await this.contextOf(userId, request.walletId);
    return this.runFor(userId, { type: "replay", ...bindReplay(request, context) });
  }

  async compare(userId: string, request: ComparisonRequest): Promise<string> {
    if ("line" in request) {
      const { replayed, ...trade } = bindReplay(request, await this.contextOf(userId, request.walletId));
      return this.runFor(userId, { type: "compare", source: replayed, ...trade });
    }
    const source = await this.tripsOf(userId, request.journal === "paper");
    return this.runFor(userId, { type: "compare", source, ...bindTrips(await this.contextOf(userId)) });
  }

  cancel(userId: string): void {
    this.running.get(userId)?.stop.abort();
  }

  async authors(userId: string): Promise<string> {
    const { clock } = this.parts;
    const { replayed, ...trade } = bindUsualTrade(await this.contextOf(userId));
    const { amount, slippage, landing, levels, settings, delayMs } = trade.terms;
    // Every real order moves the delay a little, so only about a doubling or a halving counts.
    const roughDelay = Math.round(Math.log2(delayMs));
    const read = [
      roughDelay,
      amount,
      slippage,
      landing,
      levels,
      settings.exitPreferences,
      settings.hidden,
      settings.rules,
    ];
    const key = JSON.stringify(read, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value));
    const known = this.scores.get(userId);
    if (known?.key === key && clock.monotonic() < known.keptUntil) return known.answer;

    // Otherwise each change of preset would queue another pass over all the recordings.
    known?.stop.abort();
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, this.stopped.signal]);
    const answer = this.scoring(async () => {
      const startedAt = clock.monotonic();
      const json = await this.run({ type: "scores", rule: replayed.rule, ...trade }, signal);
      kept.keptUntil =
        clock.monotonic() + Math.max(SCORES.keptMs, (clock.monotonic() - startedAt) / SCORES.shareOfTime);
      return json;
    });
    const kept: KeptScores = { key, answer, keptUntil: Infinity, stop };
    answer.catch(() => (kept.keptUntil = -Infinity));
    this.scores.set(userId, kept);
    return answer;
  }

  chart(recording: string, mint: Address): Promise<string> {
    return this.charting(() => this.run({ type: "chart", recording, mint }, this.stopped.signal));
  }

  /** A user runs one at a time. A new one cancels the last. */
  private async runFor(userId: string, task: Task): Promise<string> {
    this.cancel(userId);
    const run = { progress: 0, stop: new AbortController() };
    this.running.set(userId, run);
    try {
      return await this.inTurn(() => this.run(task, run.stop.signal, (share) => (run.progress = share)));
    } finally {
      if (this.running.get(userId) === run) this.running.delete(userId);
    }
  }

  private async run(
    task: Task,
    signal: AbortSignal,
    onProgress: (share: number) => void = () => undefined,
  ): Promise<string> {
    const { recorder, store, runJob } = this.parts;
    try {
      await recorder.save();
      signal.throwIfAborted();
      const job = { ...task, folder: store.folder };
      // With nothing to read, it is not worth a process.
      return store.count === 0 ? JSON.stringify(doJob(job, onProgress)) : await runJob(job, onProgress, signal);
    } catch (error) {
      throw signal.aborted ? new Refusal("replay.cancelled", "The replay was cancelled.") : error;
    }
  }

  private async tripsOf(userId: string, paper: boolean): Promise<JournalEntry[]> {
    const trips = await this.parts.journal.trips(userId, { paper, limit: MOST_TRIPS });
    return trips.map(({ postId, mint, openedAt, investedLamports }) => ({
      postId,
      mint,
      filledAt: Date.parse(openedAt),
      amount: lamports(investedLamports),
    }));
  }

  private async contextOf(userId: string, walletId?: string): Promise<ReplayContext> {
    const { parts } = this;
    const { strategies, wallets, landingDelay, sender, platformFees, simulated, buyStaleMs, mostFeeBps } = parts;
    return {
      userId,
      settings: await parts.settings.of(userId),
      strategies,
      walletIdOf: walletChooser(wallets, userId, walletId),
      findAuthor: (handle) => findAuthor(parts, handle),
      simulated,
      server: {
        delayMs: landingDelay.current().ms,
        buyStaleMs,
        mostFeeBps,
        senderTip: sender?.tip,
        platformFeeRate: platformFees.rate,
      },
    };
  }
}
