import type { RuleLine } from "../../../protocol/trading/line/rule";
import type { NodeBudget } from "../../chain/budget/node-budget";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import { type TraderFeed, WALLET_ALLOWANCE } from "../../market/traders/trader-feed";
import type { PostFeed } from "../../posts/feed/post-feed";
import type { RuleTerms } from "./rule-state";

export interface SightParts {
  posts: PostFeed;
  nodeBudget: NodeBudget;
  marketHeartbeat: Heartbeat;
  traderFeed: TraderFeed;
}

const givenUp = (what: string): string => `The node budget has given up ${what}.`;

/** Only an address in a post, or a followed buy, leads to its coin with no launch seen. */
const needsLaunches = ({ trigger }: RuleLine): boolean =>
  trigger.on !== "wallet" && !(trigger.on === "posts" && trigger.pick === "ca");
const needsTrades = ({ conditions }: RuleLine): boolean =>
  conditions.some(({ figure }) => figure !== "mc" && figure !== "age");
/** A migration shows first in its curve's account, and those are followed only while someone looks. */
export const needsCurves = ({ trigger }: RuleLine): boolean => trigger.on === "migrate";

/** Why a rule cannot see what it waits for. Null if it can. */
export function blindnessOf(
  { posts, nodeBudget, marketHeartbeat, traderFeed }: SightParts,
  rule: RuleTerms,
): string | null {
  const unheard = rule.bindings.followed && traderFeed.blindnessOf(rule.bindings.followed.address);
  if (unheard) return unheard;
  if (rule.trigger.on === "posts" && posts.state !== "connected") return "No post source is connected.";
  if (needsLaunches(rule) && !nodeBudget.allows("launches")) return givenUp("launches");
  if (needsLaunches(rule) && marketHeartbeat.dead) return "The Solana node is not reporting launches.";
  const needsPrices = needsCurves(rule) || rule.conditions.some(({ figure }) => figure === "mc");
  if (needsPrices && !nodeBudget.allows("listPrices")) return givenUp("coins' prices");
  return needsTrades(rule) && !nodeBudget.allows("figures") ? givenUp("the figures that its conditions need") : null;
}

function walletCostOf({ conditions, mirror }: RuleLine): string {
  const sentences = [
    `About a credit for each of the wallet's trades. Past ${WALLET_ALLOWANCE.perHour} credits an hour, it is cut off.`,
    conditions.length > 0 && "Checking a coin's conditions costs up to about 900 credits.",
    mirror && "Each mirrored coin adds up to 240 credits an hour, and 2 for each of the wallet's trades in it.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** What a rule adds to the node's bill. */
export function nodeCostOf(rule: RuleLine): string {
  if (rule.trigger.on === "wallet") return walletCostOf(rule);
  const isConstant = needsCurves(rule) || (rule.trigger.on === "launch" && rule.conditions.length > 0);
  if (isConstant) return "Up to as much as an open terminal, about 35,000 credits an hour, for as long as it is armed.";
  return rule.conditions.length > 0 || (needsLaunches(rule) && rule.trigger.on.startsWith("post"))
    ? "Nothing while it waits. A match costs up to a minute and a half of an open terminal, about 900 credits."
    : "Nothing while it waits, and a few credits for each match.";
}
