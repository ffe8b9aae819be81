import { obtain } from "../../../protocol/base/obtain";
import { entryOf } from "../../../protocol/posts/tiers";
import { LEAST_TRADES_TO_JUDGE } from "../../../protocol/research/limits";
import type { AuthorScore } from "../../../protocol/research/replay";
import type { PostRule } from "../../automation/rules/occasions";
import type { Outcome } from "../../positions/journal/result-series";
import type { RecordedPost } from "../recordings/recorded-post";
import type { TradeTerms } from "./paper-account";
import { RuleRun } from "./rule-run";
import { outcomeOf, seriesOf, type Survey } from "./survey";

interface Tally {
  run: RuleRun;
  latest: RecordedPost;
  posts: number;
  doubtful: number;
  outcomes: Outcome[];
}

/** Runs the same rule for each author, in one pass. */
export function scoreAuthors(survey: Survey, rule: PostRule, terms: TradeTerms): AuthorScore[] {
  const tallies = new Map<string, Tally>();
  /** The runs with a decision to carry out. Until then they keep its recording in memory. */
  const busy = new Set<RuleRun>();

  function newTally(post: RecordedPost): Tally {
    const run = new RuleRun({ ...rule, bindings: { authors: [post.author] } }, terms, {
      guard: survey.guard,
      onSkip: () => undefined,
      onEntry({ recording }, played) {
        if (played.type !== "traded") return;
        tally.outcomes.push(outcomeOf(recording, played));
        if (played.metGap || played.ending === "open") tally.doubtful++;
      },
    });
    const tally: Tally = { run, latest: post, posts: 0, doubtful: 0, outcomes: [] };
    return tally;
  }

  survey.each((recording) => {
    const { post } = recording;
    const { network, id, handle } = post.author;
    for (const run of busy) if (run.playUntil(post.at)) busy.delete(run);
    const tally = obtain(tallies, `${network} ${id ?? handle.toLowerCase()}`, () => newTally(post));
    tally.run.take(recording);
    busy.add(tally.run);
    tally.latest = post;
    tally.posts++;
  });
  for (const run of busy) run.playUntil(Infinity);

  return [...tallies.values()].map(({ latest, posts, doubtful, outcomes }) => ({
    entry: entryOf(latest.author),
    name: latest.name,
    posts,
    traded: outcomes.length,
    doubtful,
    score: outcomes.length >= LEAST_TRADES_TO_JUDGE ? seriesOf(outcomes).results() : null,
  }));
}
