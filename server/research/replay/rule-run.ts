import type { VenueId } from "../../../protocol/market/coin";
import type { Address } from "../../../protocol/solana/address";
import type { PostRule } from "../../automation/rules/occasions";
import { countBuys, mostFailuresOf, type RuleBuy } from "../../automation/rules/rule-state";
import type { Recording } from "../recordings/recording";
import { decideEntry, type Verdict } from "./decide-entry";
import type { TradeTerms } from "./paper-account";
import { type Played, playTrade } from "./play-trade";
import { Tape } from "./tape";

/** A buy that was decided on. */
export interface Entry {
  recording: Recording;
  symbol: string | null;
  tape: Tape;
  decidedMs: number;
}

export interface RunListener {
  onEntry(entry: Entry, played: Played): void;
  onSkip(recording: Recording, skip: { mint: Address | null; symbol: string | null; reason: string }): void;
  /** Runs a step that reads the recording, and reports it as damaged if the step throws. */
  guard(recording: Recording, step: () => void): void;
}

interface Waiting {
  /** Unix milliseconds. */
  at: number;
  recording: Recording;
  verdict: Verdict;
}

/** One rule over the recordings, which it is shown in order. It is armed at its first match, and afresh each time that its time runs out. */
export class RuleRun {
  private readonly buys = new Map<Address, RuleBuy & { landsAt: number; outcome: RuleBuy["status"] }>();
  private readonly knownTo = new Set<VenueId>();
  /** A later post's coin can be found sooner than an earlier one's, and `max` goes to whichever is first. */
  private readonly waiting: Waiting[] = [];
  private expiresAt = -Infinity;

  constructor(
    private readonly rule: PostRule,
    private readonly terms: TradeTerms,
    private readonly listener: RunListener,
  ) {}

  take(recording: Recording): void {
    const verdict = decideEntry(this.rule, recording, this.terms);
    if (!verdict) return;
    const at = recording.post.at + verdict.atMs;
    this.waiting.splice(this.waiting.findLastIndex((other) => other.at <= at) + 1, 0, { at, recording, verdict });
  }

  /** Carries out the decisions that were made by this time. Returns whether those were all. */
  playUntil(time: number): boolean {
    for (let next = this.waiting[0]; next && next.at <= time; next = this.waiting[0]) {
      const due = next;
      this.waiting.shift();
      this.listener.guard(due.recording, () => this.play(due));
    }
    return this.waiting.length === 0;
  }

  private play({ at, recording, verdict }: Waiting): void {
    const { buys, listener, rule } = this;
    if (at >= this.expiresAt) {
      buys.clear();
      this.expiresAt = recording.post.at + rule.seconds * 1_000;
    }
    for (const buy of buys.values()) if (buy.landsAt <= at) buy.status = buy.outcome;
    const choice = verdict.given(buys);
    if (choice.type === "skip") return listener.onSkip(recording, choice);
    const { mint, symbol } = choice;
    if (countBuys(buys, "failed") >= mostFailuresOf(rule))
      return listener.onSkip(recording, {
        mint,
        symbol,
        reason: "The rule had ended, because too many of its buys failed.",
      });

    const { id: postId, at: postedAt } = recording.post;
    const entry = { recording, symbol, tape: new Tape(recording.entries(), mint), decidedMs: verdict.atMs };
    const played = playTrade(entry.tape, { postedAt, decidedMs: verdict.atMs }, this.terms, this.knownTo);
    const outcome = played.type === "traded" ? "filled" : "failed";
    if (played.type === "traded" || played.wasSent)
      buys.set(mint, { status: "pending", postId, outcome, landsAt: postedAt + played.landedMs });
    listener.onEntry(entry, played);
  }
}
