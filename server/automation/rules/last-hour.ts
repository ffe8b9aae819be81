import type { Settings } from "../../../protocol/accounts/settings";
import type { RuleMatch } from "../../../protocol/trading/rule";
import { HOUR_MS } from "../../base/durations";
import { isoTime } from "../../store/database";
import type { Candidates } from "./candidates";
import { chooseCoin } from "./choose-coin";
import { coinEventOf, type MatcherParts } from "./matcher";
import { type Occasion, occasionOfCoin, occasionOfPost } from "./occasions";
import type { RuleBuy, RuleTerms } from "./rule-state";

const MOST_LISTED = 20;
/** Each costs a look at its coins, and a preview is asked for as its line is typed. */
const MOST_JUDGED = 200;

function occasionsSince(
  from: number,
  parts: MatcherParts,
  terms: RuleTerms,
  settings: Settings,
): { at: number; occasion?: Occasion }[] {
  const { posts, coins } = parts;
  if (terms.trigger.on === "posts") {
    return posts.since(from).map((post) => {
      const at = Date.parse(post.created_at);
      const parent = posts.get(post.in_reply_to_status_id_str ?? "");
      return {
        at,
        occasion: occasionOfPost(terms, { post, parent, missed: false, isRepeat: false, now: at }, settings),
      };
    });
  }
  const launched = coins.all().filter(({ createdAt }) => (createdAt ?? 0) >= from);
  return launched.map((coin) => ({
    at: coin.createdAt ?? 0,
    occasion: occasionOfCoin(terms, coinEventOf("launch", coin, 0)),
  }));
}

/** What a rule would have made of the last hour's posts or launches, by their coins' figures now. It makes no request. */
export function lastHourOf(
  parts: MatcherParts,
  candidates: Candidates,
  terms: RuleTerms,
  settings: Settings,
): { matched: number; judged: number; passed: number; latest: RuleMatch[] } | null {
  const { coins, buyStaleMs, clock } = parts;
  if (!["posts", "launch", "dev"].includes(terms.trigger.on)) return null;
  const matched = occasionsSince(clock.now() - HOUR_MS, parts, terms, settings)
    .flatMap(({ at, occasion }) => (occasion ? { at, occasion } : []))
    .sort((a, b) => a.at - b.at);
  const buys = new Map<string, RuleBuy>();
  const matches = matched.slice(-MOST_JUDGED).flatMap(({ at, occasion }): RuleMatch[] => {
    const facts = { ...candidates.known(terms, occasion), buys, settings, waitedMs: Infinity, buyStaleMs, now: at };
    const choice = chooseCoin({ ...terms, max: Infinity }, occasion, facts);
    if (choice.type === "wait") return [];
    const { mint } = choice;
    const postId = occasion.post?.id_str ?? null;
    if (choice.type === "buy") buys.set(choice.mint, { status: "filled", postId });
    const verdict =
      choice.type === "buy"
        ? ({ outcome: "bought", reason: `${occasion.cause}.` } as const)
        : ({ outcome: "skipped", reason: choice.reason } as const);
    return [{ mint, symbol: (mint && coins.get(mint)?.symbol) ?? null, postId, ...verdict, at: isoTime(at) }];
  });
  const judged = Math.min(matched.length, MOST_JUDGED);
  return { matched: matched.length, judged, passed: buys.size, latest: matches.slice(-MOST_LISTED) };
}
