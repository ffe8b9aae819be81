import { LRUCache } from "lru-cache";
import type { Settings } from "../../../protocol/accounts/settings";
import { obtain } from "../../../protocol/base/obtain";
import type { Launchpad } from "../../../protocol/market/coin";
import type { Post } from "../../../protocol/posts/post";
import { type Author, authorOf, isSameAuthor, listedIn } from "../../../protocol/posts/tiers";
import { type Address, shortAddress } from "../../../protocol/solana/address";
import { termOf, wordsIn } from "../../../protocol/text/marks";
import type { RuleLine } from "../../../protocol/trading/line/rule";
import type { CoinPick, RuleTrigger } from "../../../protocol/trading/line/rule-trigger";
import { type PostTerms, termsOf } from "../../market/links/post-terms";
import type { HeardTrade } from "../../market/traders/trader-feed";
import type { Bindings, RuleTerms } from "./rule-state";

/** Something that has happened, and that a rule may buy on. */
export interface Occasion {
  /** In words, such as "@ada posted its address". */
  cause: string;
  /** Less what it quotes or reposts. */
  post?: Post;
  /** The addresses that may be its coin. With none, its coin is one that is linked to the post. */
  addresses: Address[];
  /** Why it must not be bought on, whatever its coin. */
  trap?: string;
  /** The followed wallet's buy. */
  copied?: HeardTrade;
}

/** All that decides whether a post is a rule's business. */
export type PostRule = RuleLine & { bindings: Pick<Bindings, "authors"> };

export interface PostArrival {
  post: Post;
  /** It was fetched after a gap. */
  missed: boolean;
  /** The rule has met this post before, from another source or before an edit. */
  isRepeat: boolean;
  /** The post that it replies to, if the feed has that. */
  parent?: Post;
  now: number;
}

export interface CoinEvent {
  on: "launch" | "migrate";
  mint: Address;
  symbol: string;
  launchpad: Launchpad | null;
  /** The wallets that the launch names as its creator. */
  creators: Address[];
  /** Set where the venue tells who signed the launch. */
  signer?: Address;
  /** How long before the server heard of it. */
  ageMs: number;
}

/** By then the first buyers have long been in. It also leaves room for a slow source, and a clock that is a little off. */
export const LATE_MS = 30_000;

export const isRepost = ({ text }: Post): boolean => /^RT @\w+:/.test(text);

const ownParts = new WeakMap<Post, Post>();
const wordLists = new WeakMap<Post, string[]>();
const phrases = new LRUCache<string, string>({ max: 5_000 });

/** A repost has no words of its own. */
export function ownPartOf(post: Post): Post {
  return obtain(ownParts, post, () => {
    const own = { ...post, quoted_tweet: undefined };
    return isRepost(post) ? { ...own, text: "", entities: { ...own.entities, urls: [] } } : own;
  });
}

/** A Believe post's mint comes from the launcher's reply, and not from the author. */
export function writtenIn(post: Post): PostTerms {
  const own = ownPartOf(post);
  return termsOf(own.token ? { ...own, token: undefined } : own);
}

export const wordsOfPost = (post: Post): string[] => obtain(wordLists, post, () => wordsIn(post.text));

/** Whole words only, so that "rug" is not found in "drug". */
export function holdsPhrase(post: Post, phrase: string): boolean {
  const words = obtain(phrases, phrase, () => wordsIn(phrase).join(" "));
  return words !== "" && ` ${wordsOfPost(post).join(" ")} `.includes(` ${words} `);
}

const namesCoin = ({ addresses, tickers }: PostTerms, pick: CoinPick): boolean =>
  (pick !== "ticker" && addresses.length > 0) || (pick !== "ca" && tickers.size > 0);

const late = (ageMs: number): string | undefined =>
  ageMs > LATE_MS ? `It reached the server late, ${Math.round(ageMs / 1_000)} s after it happened.` : undefined;

function authorsOf({ trigger, bindings }: PostRule, { feedTriage }: Settings): readonly Author[] {
  if (trigger.on !== "posts" || trigger.tiers.length === 0) return bindings.authors;
  return [...bindings.authors, ...listedIn(feedTriage).filter(({ tier }) => trigger.tiers.includes(tier))];
}

function trapIn({ post, missed, isRepeat, now }: PostArrival, own: Post, settings: Settings): string | undefined {
  if (post.edited_at !== undefined) return "It is an edit of an earlier post.";
  if (isRepeat) return "The post was delivered a second time.";
  const tooLate = late(now - Date.parse(post.created_at));
  if (tooLate ?? missed) return tooLate ?? "It reached the server late, in a catch-up after a gap.";
  const warning = settings.rules.warningWords.find((phrase) => holdsPhrase(own, phrase));
  return warning && `The post may warn against the coin: it says "${warning}".`;
}

/** Undefined if the post is none of the rule's business. */
export function occasionOfPost(terms: PostRule, arrival: PostArrival, settings: Settings): Occasion | undefined {
  const { trigger } = terms;
  if (trigger.on !== "posts") return undefined;
  const { post, parent } = arrival;
  const own = ownPartOf(post);
  if (!trigger.phrases.every((phrase) => holdsPhrase(own, phrase))) return undefined;
  const author = authorOf(post.user);
  const authors = authorsOf(terms, settings);
  const isTheirs = authors.some((one) => isSameAuthor(one, author));
  if (!isTheirs && !authors.some((one) => isSameAuthor({ ...one, id: undefined }, author))) return undefined;

  const { pick } = trigger;
  const written = writtenIn(post);
  const cause = `@${author.handle} posted${{ ca: " its address", ticker: " its ticker", coin: "" }[pick]}`;
  const occasion = { cause, post: own, addresses: written.addresses };
  if (!namesCoin(written, pick)) {
    const other = [post, parent].find((part) => part && namesCoin(termsOf(part), pick));
    const where =
      other === parent
        ? "the post that it replies to"
        : isRepost(post)
          ? "a repost"
          : post.quoted_tweet && "a quoted post";
    const isOthers = other && (pick !== "coin" || other === post) && where;
    if (isOthers)
      return {
        ...occasion,
        addresses: termsOf(other).addresses,
        trap: `The coin is named in ${where}, and not in the author's own text.`,
      };
    if (pick !== "coin" || own.text === "") return undefined;
  }
  const trap = isTheirs
    ? trapIn(arrival, own, settings)
    : `The handle @${author.handle} has passed to another account.`;
  return { ...occasion, trap };
}

function causeOf(trigger: RuleTrigger, event: CoinEvent): string | undefined {
  const { on, mint, symbol, launchpad, creators, signer } = event;
  if (trigger.on === "dev")
    return on === "launch" && [...creators, signer].includes(trigger.address)
      ? `${shortAddress(trigger.address)} launched it`
      : undefined;
  if (trigger.on !== on) return undefined;
  if (trigger.launchpads.length > 0 && !trigger.launchpads.some((name) => name === launchpad)) return undefined;
  if (trigger.on === "launch") return launchpad ? `It launched on ${launchpad}` : "It launched";
  return [undefined, mint, termOf(symbol)].includes(trigger.coin) ? "It migrated to its pool" : undefined;
}

/** A launch can name any wallet as its creator, which is a known bait for those who buy a developer's coins. */
function unsigned(trigger: RuleTrigger, { signer }: CoinEvent): string | undefined {
  if (trigger.on !== "dev" || signer === undefined || signer === trigger.address) return undefined;
  return `It names that wallet as its creator, which anyone can do. ${shortAddress(signer)} signed the launch.`;
}

export function occasionOfCoin({ trigger }: RuleTerms, event: CoinEvent): Occasion | undefined {
  const cause = causeOf(trigger, event);
  if (cause === undefined) return undefined;
  return { cause, addresses: [event.mint], trap: unsigned(trigger, event) ?? late(event.ageMs) };
}

/** `buy` is left out for a transaction of the wallet's that could not be read. */
export function occasionOfWallet({ bindings }: RuleTerms, wallet: Address, buy?: HeardTrade): Occasion | undefined {
  if (bindings.followed?.address !== wallet) return undefined;
  const { name } = bindings.followed;
  const cause = `${name} bought it`;
  if (buy) return { cause, addresses: [buy.mint], trap: late(buy.ageMs), copied: buy };
  return { cause, addresses: [], trap: `The node did not give a transaction of ${name}'s, which may have been a buy.` };
}
