import type { SourceName } from "../../../protocol/posts/sources";
import type { Author } from "../../../protocol/posts/tiers";
import type { RuleLine } from "../../../protocol/trading/line/rule";
import type { NodeBudget } from "../../chain/budget/node-budget";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import { type TraderFeed, WALLET_ALLOWANCE } from "../../market/traders/trader-feed";
import type { PostFeed } from "../../posts/feed/post-feed";
import type { WatchListSync } from "../../posts/watch-list/watch-list-sync";
import type { RuleTerms } from "./rule-state";

export interface SightParts {
  posts: PostFeed;
  watching: WatchListSync;
  nodeBudget: NodeBudget;
  marketHeartbeat: Heartbeat;
  traderFeed: TraderFeed;
}

const givenUp = (what: string): string => `The node budget has given up ${what}.`;

/** Only an address in a post, or a followed buy, leads to its coin with no launch seen. */
const needsLaunches = ({ trigger }: RuleLine): boolean =>
  trigger.on !== "wallet" && !(trigger.on === "posts" && trigger.pick === "ca");
export const needsTrades = ({ conditions }: RuleLine): boolean =>
  conditions.some(({ figure }) => figure !== "mc" && figure !== "age");
/** A migration is seen once its pool is found, and the server otherwise searches for pools only for an open terminal. */
export const needsPools = ({ trigger }: RuleLine): boolean => trigger.on === "migrate";
/** A new coin's curve gives its price, and names its developer where the launch does not. */
export const needsCurves = ({ trigger, conditions }: RuleLine): boolean =>
  trigger.on === "launch" && conditions.some(({ figure }) => figure !== "age");
/** A post's coin is bought with no read of the node, if it has been read ahead. */
export const readsAhead = ({ trigger }: RuleLine): boolean => trigger.on === "posts";

export const isWatched = ({ list }: WatchListSync, { network, handle }: Author): boolean =>
  network !== "web" && list.has({ network, handle });

/** The feed counts as connected while any source is, which may not be the one that carries a rule's author. */
function unheardAuthor({ posts, watching }: SightParts, { bindings }: RuleTerms): string | undefined {
  const isConnected = (source: SourceName): boolean =>
    posts.feeds.some(({ health }) => health.state === "connected" && health.label.name === source);
  for (const { network, handle, watched } of bindings.authors) {
    if (!watched || network === "web") continue;
    if (!watching.list.has({ network, handle })) return `@${handle} is no longer watched.`;
    const sources = watching.sourcesOf(network);
    if (sources.length > 0 && !sources.some(isConnected)) return `No source of @${handle}'s posts is connected.`;
  }
  return undefined;
}

/** Why a rule cannot see what it waits for. Null if it can. */
export function blindnessOf(parts: SightParts, rule: RuleTerms): string | null {
  const { posts, nodeBudget, marketHeartbeat, traderFeed } = parts;
  const unheard = rule.bindings.followed && traderFeed.blindnessOf(rule.bindings.followed.address);
  if (unheard) return unheard;
  if (rule.trigger.on === "posts" && posts.state !== "connected") return "No post source is connected.";
  const unheardPosts = unheardAuthor(parts, rule);
  if (unheardPosts) return unheardPosts;
  if (needsLaunches(rule) && !nodeBudget.allows("launches")) return givenUp("launches");
  if (needsLaunches(rule) && marketHeartbeat.dead) return "The Solana node is not reporting launches.";
  const needsPrices = needsPools(rule) || rule.conditions.some(({ figure }) => figure === "mc");
  if (needsPrices && !nodeBudget.allows("listPrices")) return givenUp("coins' prices");
  return needsTrades(rule) && !nodeBudget.allows("figures") ? givenUp("the figures that its conditions need") : null;
}

/** A check also subscribes to the curves for a while, unless the rule does so anyway. */
const checkCostOf = (rule: RuleLine): string =>
  `Checking a coin costs about ${readsAhead(rule) || needsPools(rule) ? 20 : 60} credits, and a busy one more.`;

function walletCostOf(rule: RuleLine): string {
  const { conditions, mirror } = rule;
  const sentences = [
    `About a credit for each of the wallet's trades. Past ${WALLET_ALLOWANCE.perHour} credits an hour, it is cut off.`,
    conditions.length > 0 && checkCostOf(rule),
    mirror && "Each mirrored coin adds up to 240 credits an hour, and 2 for each of the wallet's trades in it.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function waitingCostOf(rule: RuleLine): string {
  const hourly = (credits: string): string => `About ${credits} credits an hour, shared by all rules of its kind`;
  if (readsAhead(rule)) return `${hourly("4,300")}, to buy sooner. That stops first when credits run low.`;
  if (needsPools(rule)) return `${hourly("3,000")}.`;
  if (needsCurves(rule)) return `${hourly(needsTrades(rule) ? "15,000" : "2,700")}.`;
  return "Nothing while it waits.";
}

/** What a rule adds to the node's bill. The figures are those of the `rule-cost` benchmark. */
export function nodeCostOf(rule: RuleLine): string {
  const { trigger, conditions } = rule;
  if (trigger.on === "wallet") return walletCostOf(rule);
  const picksCoin = trigger.on === "post" || (trigger.on === "posts" && trigger.pick !== "ca");
  const checksCoins = trigger.on !== "launch" && (conditions.length > 0 || picksCoin);
  return `${waitingCostOf(rule)} ${checksCoins ? checkCostOf(rule) : "A buy costs what any order does."}`;
}
