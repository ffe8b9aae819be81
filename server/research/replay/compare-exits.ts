import type { VenueId } from "../../../protocol/market/coin";
import { LEAST_TRADES_TO_JUDGE } from "../../../protocol/research/limits";
import type { Basis, Comparison } from "../../../protocol/research/replay";
import type { Address } from "../../../protocol/solana/address";
import type { Lamports } from "../../../protocol/solana/money";
import type { Results } from "../../../protocol/trading/journal";
import type { Level } from "../../../protocol/trading/strategy";
import type { Outcome } from "../../positions/journal/result-series";
import { keyInName, keyOfPost } from "../recordings/recording-file";
import type { TradeTerms } from "./paper-account";
import { playTrade } from "./play-trade";
import { type ReplayedRule, runRule } from "./replay-rule";
import type { Entry } from "./rule-run";
import { outcomeOf, seriesOf, type Survey } from "./survey";
import { Tape } from "./tape";

/** A trip from the journal. `filledAt` is when its first buy filled, in Unix milliseconds. */
export interface JournalEntry {
  postId: string | null;
  mint: Address;
  filledAt: number;
  amount: Lamports;
}

const STOPS = [10, 20, 30, 50, null];
const TAKE_PROFITS = [25, 50, 100, 200, null];
const CELLS = STOPS.flatMap((stop) => TAKE_PROFITS.map((takeProfit) => ({ stop, takeProfit })));
const DELAYS_MS = [500, 2_000, 5_000, 15_000];

function levelsOfCell({ stop, takeProfit }: (typeof CELLS)[number]): Level[] {
  const level = (id: Level["id"], trigger: number | null): Level[] =>
    trigger === null ? [] : [{ id, trigger, sellPercent: 100 }];
  return [...level("sl", stop), ...level("tp1", takeProfit)];
}

const resultsOf = (outcomes: readonly (Outcome | null)[]): Results =>
  seriesOf(outcomes.filter((outcome) => outcome !== null)).results();

/** One way of trading, with what it made of each entry so far. Null is a buy that did not fill. */
interface Trial {
  change: Partial<TradeTerms>;
  knownTo: Set<VenueId>;
  outcomes: (Outcome | null)[];
}

const trialOf = (change: Trial["change"]): Trial => ({ change, knownTo: new Set(), outcomes: [] });

function enterTrips(
  survey: Survey,
  trips: JournalEntry[],
  terms: TradeTerms,
  enter: (entry: Entry, amount: Lamports) => void,
): void {
  const byPost = new Map<string, JournalEntry[]>();
  for (const trip of trips) {
    const key = keyOfPost(trip.postId ?? "");
    byPost.set(key, [...(byPost.get(key) ?? []), trip]);
  }
  survey.each(
    (recording) => {
      for (const { mint, filledAt, amount } of byPost.get(keyInName(recording.name)) ?? []) {
        const decidedMs = Math.max(0, filledAt - terms.delayMs - recording.post.at);
        enter({ recording, symbol: null, tape: new Tape(recording.entries(), mint), decidedMs }, amount);
      }
    },
    (name) => byPost.has(keyInName(name)),
  );
}

/** Trades the same entries with each pair of levels, and at each delay. */
export function compareExits(
  survey: Survey,
  source: ReplayedRule | JournalEntry[],
  terms: TradeTerms,
): Omit<Comparison, keyof Basis> {
  const cells = CELLS.map((cell) => ({ cell, ...trialOf({ levels: levelsOfCell(cell) }) }));
  const delays = DELAYS_MS.map((delayMs) => ({ delayMs, ...trialOf({ delayMs }) }));
  const trials = [...cells, ...delays];
  let offered = 0;

  function enter({ recording, tape, decidedMs }: Entry, amount: Lamports): void {
    const moment = { postedAt: recording.post.at, decidedMs };
    const played = trials.map(({ change, knownTo }) =>
      playTrade(tape, moment, { ...terms, amount, ...change }, knownTo),
    );
    if (played.every((one) => one.type === "missed" && !one.wasSent)) return;
    for (const [at, one] of played.entries())
      trials[at]?.outcomes.push(one.type === "traded" ? outcomeOf(recording, one) : null);
  }

  if (Array.isArray(source)) {
    offered = source.length;
    enterTrips(survey, source, terms, enter);
  } else {
    runRule(survey, source, terms, {
      onSkip: () => offered++,
      onEntry(entry) {
        offered++;
        enter(entry, terms.amount);
      },
    });
  }

  const entries = cells[0]?.outcomes.length ?? 0;
  const earlierEntries = Math.ceil((entries * 2) / 3);
  const grid = cells.map(({ cell, outcomes }) => ({
    cell,
    outcomes,
    results: resultsOf(outcomes.slice(0, earlierEntries)),
  }));
  const [best] = grid.toSorted((a, b) => Number(BigInt(b.results.totalLamports) - BigInt(a.results.totalLamports)));
  return {
    entries,
    leftOut: offered - entries,
    earlierEntries,
    cells: grid.map(({ cell, results }) => ({ ...cell, results })),
    best:
      best && resultsOf(best.outcomes).count >= LEAST_TRADES_TO_JUDGE
        ? { ...best.cell, later: resultsOf(best.outcomes.slice(earlierEntries)) }
        : null,
    delays: delays.map(({ delayMs, outcomes }) => {
      const results = resultsOf(outcomes);
      return { delayMs, results, failed: entries - results.count };
    }),
  };
}
