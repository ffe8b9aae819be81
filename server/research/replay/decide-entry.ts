import type { Settings } from "../../../protocol/accounts/settings";
import { LINKED_WAIT_SECONDS } from "../../../protocol/trading/line/rule";
import { type Choice, chooseCoin, linkedFor, msUntilReview } from "../../automation/rules/choose-coin";
import { type Occasion, occasionOfPost, type PostRule } from "../../automation/rules/occasions";
import type { RuleBuys } from "../../automation/rules/rule-state";
import { toArrival } from "../recordings/recorded-post";
import type { Recording } from "../recordings/recording";
import { Sight } from "./sight";

type Decided = Exclude<Choice, { type: "wait" }>;

/** The moment at which a rule made up its mind about a post. */
export interface Verdict {
  /** Since the post arrived. */
  atMs: number;
  /** Its earlier buys can only turn a buy into a skip, so they are needed only now. */
  given(buys: RuleBuys): Decided & { symbol: string | null };
}

const NO_BUYS: RuleBuys = new Map();
const LONGEST_WAIT_MS = LINKED_WAIT_SECONDS * 1_000;
const CUT_SHORT = "The recording ends before the rule would have decided.";

function occasionOf(rule: PostRule, { post }: Recording, settings: Settings): Occasion | undefined {
  const { trigger } = rule;
  if (!post.deleted || trigger.on !== "posts") return occasionOfPost(rule, toArrival(post), settings);
  const occasion = occasionOfPost({ ...rule, trigger: { ...trigger, phrases: [] } }, toArrival(post), settings);
  if (occasion && trigger.phrases.length > 0)
    occasion.trap ??= "The post was deleted, so whether it had the rule's words is not known.";
  if (occasion && post.deleted.hadWarning) occasion.trap ??= "The post may have warned against the coin.";
  return occasion;
}

/** Asks the rules' own decision at each moment at which a rule would have. Undefined if the post is none of its business. */
export function decideEntry(
  rule: PostRule,
  recording: Recording,
  { settings, buyStaleMs }: { settings: Settings; buyStaleMs: number },
): Verdict | undefined {
  const occasion = occasionOf(rule, recording, settings);
  if (!occasion) return undefined;
  const { at } = recording.post;
  const entries = recording.entries();
  const sight = new Sight();
  let known = sight.known();
  const choose = (atMs: number, buys: RuleBuys): Choice => {
    // Spreading `known` would take several times as long as the choice itself.
    const { lookups, linked } = known;
    return chooseCoin(rule, occasion, { lookups, linked, buys, settings, waitedMs: atMs, buyStaleMs, now: at + atMs });
  };
  const verdict = (atMs: number, reason = CUT_SHORT): Verdict => ({
    atMs,
    given(buys) {
      const choice = choose(atMs, buys);
      const decided: Decided =
        choice.type === "wait" ? { type: "skip", mint: occasion.addresses[0] ?? null, reason } : choice;
      return { ...decided, symbol: sight.symbolOf(decided.mint) };
    },
  });

  let askedMs = -1;
  /** The first of the rule's regular reviews, before this moment, that decides. */
  function reviewUntil(untilMs: number): number | undefined {
    for (;;) {
      // With no coin in sight, only the end of the wait can change anything.
      const isIdle = askedMs >= 0 && known.lookups.length + known.linked.length === 0;
      if (isIdle) askedMs = Math.max(askedMs, Math.min(untilMs, LONGEST_WAIT_MS) - 1);
      const nextMs = askedMs < 0 ? 0 : askedMs + msUntilReview(at + askedMs);
      if (nextMs >= untilMs) return undefined;
      askedMs = nextMs;
      if (choose(askedMs, NO_BUYS).type !== "wait") return askedMs;
    }
  }

  for (const entry of entries) {
    if (entry[1] !== "look" && entry[1] !== "deleted") continue;
    const decidedMs = reviewUntil(entry[0]);
    if (decidedMs !== undefined) return verdict(decidedMs);
    if (entry[1] === "deleted") {
      occasion.trap ??= "The post was deleted.";
      return verdict(entry[0]);
    }
    sight.take(entry[2]);
    const { lookups, linked } = sight.known();
    known = { lookups: occasion.addresses.length > 0 ? lookups : [], linked: linkedFor(rule, occasion.post, linked) };
    askedMs = entry[0];
    if (choose(askedMs, NO_BUYS).type !== "wait") return verdict(askedMs);
  }
  return verdict(reviewUntil((entries.at(-1)?.[0] ?? 0) + 1) ?? Math.max(0, askedMs));
}
