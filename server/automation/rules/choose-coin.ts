import type { Settings } from "../../../protocol/accounts/settings";
import { type Coin, linkSchema } from "../../../protocol/market/coin";
import { hiddenBy } from "../../../protocol/market/hidden";
import { type Figures, passesTokenFilters } from "../../../protocol/market/token-filters";
import type { Post } from "../../../protocol/posts/post";
import { termOf } from "../../../protocol/text/marks";
import type { Address } from "../../../protocol/solana/address";
import { boundText, FIGURES, holds } from "../../../protocol/trading/line/conditions";
import { FIGURES_WAIT_SECONDS, LINKED_WAIT_SECONDS, type RuleLine } from "../../../protocol/trading/line/rule";
import { termsOf } from "../../market/links/post-terms";
import type { MintTraits } from "../../market/risk/mint-traits";
import type { Occasion } from "./occasions";
import { countBuys, type RuleBuys } from "./rule-state";

export type JudgedCoin = Figures & Pick<Coin, "mint" | "symbol" | "developer" | "link">;

/** A coin as the server knows it at this moment. */
export interface Candidate {
  coin: JudgedCoin;
  /** Null until its mint has been read. */
  traits: MintTraits | null;
}

/** What an address has turned out to be. */
export type Lookup =
  { is: "coin"; candidate: Candidate } | { is: "other"; reason: string } | { is: "unread"; reason: string };

export interface ChoiceFacts {
  /** One for each of the occasion's addresses. */
  lookups: Lookup[];
  /** The coins that are linked to its post: the best evidence first, and then in order of launch. */
  linked: Candidate[];
  buys: RuleBuys;
  settings: Pick<Settings, "hidden" | "tokenFilters">;
  /** Since the occasion. */
  waitedMs: number;
  buyStaleMs: number;
  now: number;
}

export type Choice =
  { type: "wait" } | { type: "buy"; mint: Address } | { type: "skip"; mint: Address | null; reason: string };

interface Objection {
  reason: string;
  /** A figure has not been read yet. */
  isUnknown?: boolean;
}

/** The time for which a rival's unknown figures keep a coin from counting as the leader. */
const RIVALS_WAIT_MS = 2_000;
const WAIT: Choice = { type: "wait" };
const skip = (mint: Address | null | undefined, reason: string): Choice => ({
  type: "skip",
  mint: mint ?? null,
  reason,
});

const REVIEW_MS = 100;
/** An undecided match is looked at again on the clock's tenths of a second, so that a replay can look at the same moments. */
export const msUntilReview = (now: number): number => REVIEW_MS - (now % REVIEW_MS);

/** Those of a post's linked coins that the rule may choose from. */
export function linkedFor<Linked extends { coin: { symbol: string } }>(
  { trigger }: RuleLine,
  post: Post | undefined,
  linked: Linked[],
): Linked[] {
  const pick = trigger.on === "posts" ? trigger.pick : "coin";
  if (!post || pick === "ca") return [];
  return pick === "coin" ? linked : linked.filter(({ coin }) => termsOf(post).tickers.has(termOf(coin.symbol)));
}

/** A key can buy such a coin after a warning. Nobody is there to warn for a rule. */
export function dangerIn(traits: MintTraits | null): string | undefined {
  if (traits?.canFreeze) return "The coin's issuer can freeze holdings.";
  if (traits?.hasHook) return "The coin runs a program on every transfer.";
  if (traits?.canSeize) return "The coin's issuer can seize holdings.";
  return traits?.canPause || traits?.nonTransferable ? "The coin's issuer can stop it from being sold." : undefined;
}

function objectionTo(
  { coin, traits }: Candidate,
  terms: RuleLine,
  { settings, now }: ChoiceFacts,
): Objection | undefined {
  const hidden = hiddenBy(settings.hidden, coin);
  if (hidden)
    return { reason: hidden === "coins" ? "You have hidden this coin." : "You have hidden its developer's coins." };
  const danger = dangerIn(traits);
  if (danger) return { reason: danger };
  if (terms.trigger.on === "post" && !passesTokenFilters(coin, settings.tokenFilters, now))
    return { reason: "It does not pass your token filters." };
  let unknown: Objection | undefined;
  for (const condition of terms.conditions) {
    const { name, of, show } = FIGURES[condition.figure];
    const value = of(coin, now);
    if (value === null) unknown ??= { reason: `Its ${name} is not known.`, isUnknown: true };
    else if (!holds(condition, value))
      return { reason: `Its ${name} is ${show(value)}, and not ${boundText(condition)}.` };
  }
  return unknown;
}

function buyOnce({ mint }: JudgedCoin, { max }: RuleLine, { post }: Occasion, buys: RuleBuys): Choice {
  if (buys.has(mint)) return skip(mint, "The rule has already placed a buy of this coin.");
  if (post && [...buys.values()].some(({ postId }) => postId === post.id_str))
    return skip(mint, "The rule has already placed a buy on this post.");
  if (countBuys(buys, "sending", "pending", "filled") >= max)
    return skip(mint, `The rule has reached its max of ${max}.`);
  return { type: "buy", mint };
}

const waitsForLinks = ({ trigger }: RuleLine): boolean =>
  trigger.on === "post" || (trigger.on === "posts" && trigger.pick !== "ca");

function choosePostedCoin(terms: RuleLine, occasion: Occasion, facts: ChoiceFacts): Choice | undefined {
  const { lookups, waitedMs } = facts;
  const coins = new Map(
    lookups.flatMap((one) => (one.is === "coin" ? [[one.candidate.coin.mint, one.candidate]] : [])),
  );
  if (coins.size > 1) return skip([...coins.keys()][0], `The post gives the addresses of ${coins.size} coins.`);
  // An address that the node does not know yet could be the coin, or a second one.
  const unread = lookups.findIndex(({ is }) => is === "unread");
  if (unread >= 0 && waitedMs < facts.buyStaleMs) return WAIT;
  const [candidate] = coins.values();
  const failed = lookups[unread >= 0 ? unread : 0];
  if (failed && failed.is !== "coin" && (!candidate || unread >= 0))
    return unread < 0 && waitsForLinks(terms)
      ? undefined
      : skip(occasion.addresses[Math.max(0, unread)], failed.reason);
  // A ticker rule reads the address only so that the author's coin is among the linked ones, ahead of its copycats.
  if (!candidate || (terms.trigger.on === "posts" && terms.trigger.pick === "ticker")) return undefined;

  const objection = objectionTo(candidate, terms, facts);
  if (!objection) return buyOnce(candidate.coin, terms, occasion, facts.buys);
  const patience = waitsForLinks(terms) ? LINKED_WAIT_SECONDS : objection.isUnknown ? FIGURES_WAIT_SECONDS : 0;
  return waitedMs < patience * 1_000 ? WAIT : skip(candidate.coin.mint, objection.reason);
}

const evidenceOf = ({ coin }: Candidate): number => linkSchema.options.indexOf(coin.link ?? "name");

function chooseLinkedCoin(terms: RuleLine, occasion: Occasion, facts: ChoiceFacts): Choice {
  const { linked, waitedMs } = facts;
  const takesFirst = terms.trigger.on === "post";
  // Where the author's coin is known, a copycat never stands in for it.
  const eligible = linked[0]?.coin.link === "address" ? linked.filter(({ coin }) => coin.link === "address") : linked;
  const judged = eligible
    .map((candidate) => ({ ...candidate, objection: objectionTo(candidate, terms, facts) }))
    .sort((a, b) =>
      takesFirst ? 0 : evidenceOf(a) - evidenceOf(b) || (b.coin.marketCap ?? 0) - (a.coin.marketCap ?? 0),
    );
  const rivals = judged.filter(({ objection }) => !objection || objection.isUnknown);
  const isUnsettled =
    !takesFirst && rivals.length > 1 && rivals.some(({ objection, coin }) => objection ?? coin.marketCap === null);
  if (isUnsettled && waitedMs < RIVALS_WAIT_MS) return WAIT;
  const leader = judged.find(({ objection }) => !objection);
  if (leader) return buyOnce(leader.coin, terms, occasion, facts.buys);

  if (waitedMs < (takesFirst ? terms.seconds : LINKED_WAIT_SECONDS) * 1_000) return WAIT;
  const [best] = judged;
  return skip(best?.coin.mint, best?.objection?.reason ?? "No coin was linked to the post in time.");
}

/** Decides what a rule does about one occasion. It is pure, so a preview and a replay decide as the engine does. */
export function chooseCoin(terms: RuleLine, occasion: Occasion, facts: ChoiceFacts): Choice {
  if (occasion.trap !== undefined) return skip(occasion.addresses[0] ?? facts.linked[0]?.coin.mint, occasion.trap);
  return choosePostedCoin(terms, occasion, facts) ?? chooseLinkedCoin(terms, occasion, facts);
}
