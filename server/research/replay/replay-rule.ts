import { Refusal } from "../../../protocol/base/errors";
import { sameHandle } from "../../../protocol/posts/handles";
import type { Basis, Replay, ReplayTrade } from "../../../protocol/research/replay";
import type { PostRule } from "../../automation/rules/occasions";
import { averageMarketCap } from "../../positions/journal/average-market-cap";
import type { Outcome } from "../../positions/journal/result-series";
import { isoTime } from "../../store/database";
import type { Recording } from "../recordings/recording";
import type { TradeTerms } from "./paper-account";
import type { Played } from "./play-trade";
import { type Entry, RuleRun, type RunListener } from "./rule-run";
import { outcomeOf, seriesOf, type Survey } from "./survey";

export interface ReplayedRule {
  rule: PostRule;
  /** Handles that are not watched. Each must be in some recording. */
  unknownHandles: string[];
}

const MOST_SKIPS_LISTED = 500;
const LONGEST_TEXT = 280;

const withoutFigure = (reason: string): string =>
  reason
    .replace(/^(Its .+?) is .+, and not /, "$1 is not ")
    .replace(/ late, \d+ s after it happened/, " late")
    .replace(/ addresses of \d+ coins/, " addresses of several coins");

function postOf({ name, post }: Recording): Omit<Replay["skipped"][number], "mint" | "symbol" | "reason"> {
  const text = post.deleted ? null : Array.from(post.text).slice(0, LONGEST_TEXT).join("");
  return {
    postId: post.id,
    author: post.author.handle,
    text,
    url: post.url,
    postedAt: isoTime(post.at),
    recording: name,
  };
}

function toTrade({ recording, tape, symbol }: Entry, played: Played & { type: "traded" }): ReplayTrade {
  const { account, ending, metGap } = played;
  const average = (side: string): number | null => averageMarketCap(account.fills.filter((fill) => fill.side === side));
  return {
    ...postOf(recording),
    mint: tape.mint,
    symbol,
    openedAt: isoTime(recording.post.at + played.landedMs),
    closedAt: isoTime(recording.post.at + played.closedMs),
    entryMarketCapUsd: average("buy"),
    exitMarketCapUsd: average("sell"),
    investedLamports: String(account.invested),
    feesLamports: String(account.fees),
    realisedLamports: String(played.realised),
    ending,
    metGap,
    fills: account.fills.map(({ side, at, marketCapUsd, swapLamports }) => ({ side, at, marketCapUsd, swapLamports })),
  };
}

export function runRule(
  survey: Survey,
  { rule, unknownHandles }: ReplayedRule,
  terms: TradeTerms,
  listener: Omit<RunListener, "guard">,
): void {
  const run = new RuleRun(rule, terms, { ...listener, guard: survey.guard });
  let unseen = unknownHandles;
  survey.each((recording) => {
    unseen = unseen.filter((handle) => !sameHandle(handle, recording.post.author.handle));
    run.playUntil(recording.post.at);
    run.take(recording);
  });
  run.playUntil(Infinity);
  if (unseen[0] !== undefined)
    throw new Refusal("rule.invalid", `"@${unseen[0].slice(0, 60)}": No such author is watched or recorded.`);
}

export function replayRule(survey: Survey, replayed: ReplayedRule, terms: TradeTerms): Omit<Replay, keyof Basis> {
  const outcomes: (Outcome & { trade: ReplayTrade })[] = [];
  const skipped: Replay["skipped"] = [];
  let skippedCount = 0;
  const reasons = new Map<string, number>();
  let failedBuys = 0n;
  const onSkip: RunListener["onSkip"] = (recording, { mint, symbol, reason }) => {
    skippedCount++;
    const kind = withoutFigure(reason);
    reasons.set(kind, (reasons.get(kind) ?? 0) + 1);
    if (skipped.push({ ...postOf(recording), mint, symbol, reason }) > MOST_SKIPS_LISTED) skipped.shift();
  };
  runRule(survey, replayed, terms, {
    onSkip,
    onEntry(entry, played) {
      const { recording, tape, symbol } = entry;
      if (played.type === "traded")
        return void outcomes.push({ ...outcomeOf(recording, played), trade: toTrade(entry, played) });
      failedBuys += played.account.fees;
      onSkip(recording, { mint: tape.mint, symbol, reason: played.reason });
    },
  });
  const series = seriesOf(outcomes);
  return {
    trades: series.items.map(({ trade }) => trade),
    results: series.results(),
    running: series.runningResult(),
    failedBuysLamports: String(failedBuys),
    skippedCount,
    skipReasons: [...reasons].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count),
    skipped: skipped.reverse(),
  };
}
