import type { Launchpad } from "../../market/coin";
import { TRADED_LAUNCHPADS } from "../../market/launchpads";
import { readHandles } from "../../posts/handles";
import { postIdIn } from "../../posts/post-facts";
import { type Tier, TIERS } from "../../posts/tiers";
import { type Address, isAddress } from "../../solana/address";
import { fold, tidy } from "../../text/fold";
import { termOf, wordsIn } from "../../text/marks";
import type { Fault, Word } from "./words";

export const PICKS = ["ca", "ticker", "coin"] as const;
export type CoinPick = (typeof PICKS)[number];

/** What makes a rule look at a coin. */
export type RuleTrigger =
  /** A post by any of the authors or tiers, which holds all of the phrases. */
  | { on: "posts"; handles: Word[]; tiers: Tier[]; phrases: string[]; pick: CoinPick }
  /** One post that is already in the feed. */
  | { on: "post"; postId: string; word: Word }
  | { on: "launch"; launchpads: Launchpad[] }
  | { on: "dev"; address: Address }
  /** `coin` is a mint, or a ticker's term. */
  | { on: "migrate"; launchpads: Launchpad[]; coin?: string }
  /** The word is an address, or the name of a followed wallet. */
  | { on: "wallet"; name: string; word: Word };

type Read = { trigger: RuleTrigger; fault?: undefined } | { trigger?: undefined; fault: Fault };

const wrong = (message: string, word: Word): Read => ({ fault: { message, word } });
const QUOTED = /^["“”„«]([^"“”»]*)(["“”»]?)$/;
const unquoted = ({ text }: Word): string => tidy(QUOTED.exec(text)?.[1] ?? text);
const launchpadIn = ({ text }: Word): Launchpad | undefined => TRADED_LAUNCHPADS.find((name) => name === fold(text));
const START = "A rule starts with whose posts, such as @ada or tier1, or with launch, dev, migrate or wallet.";

function readPosts(words: Word[], end: Word): Read {
  const handles: Word[] = [];
  const tiers: Tier[] = [];
  const phrases: string[] = [];
  let pick: CoinPick | undefined;
  for (const word of words) {
    const text = fold(word.text);
    const [, phrase, closed] = QUOTED.exec(word.text) ?? [];
    const asPick = PICKS.find((name) => name === text);
    if (phrase !== undefined) {
      if (!closed) return wrong("Close the quotation mark.", word);
      if (wordsIn(phrase).length === 0) return wrong("Put at least one word between the quotation marks.", word);
      phrases.push(tidy(phrase));
    } else if (asPick) {
      if (pick) return wrong("Choose only one of ca, ticker and coin.", word);
      pick = asPick;
    } else if (/^tier\s*\d+$/.test(text)) {
      const tier = TIERS.find((number) => Number(text.slice("tier".length)) === number);
      if (!tier) return wrong("The tiers are tier1, tier2 and tier3.", word);
      tiers.push(tier);
    } else if (/^@|\.com\//.test(text)) {
      const { value, error } = readHandles(word.text);
      if (!value?.length) return wrong(error ?? "Write a handle, such as @ada.", word);
      handles.push(...value.map((handle) => ({ ...word, text: handle })));
    } else
      return wrong(
        word === words[0]
          ? START
          : "Here may come a handle, a tier, words in quotation marks, a condition, or ca, ticker or coin.",
        word,
      );
  }
  if (handles.length + tiers.length === 0) return wrong(START, words[0] ?? end);
  if (!pick)
    return wrong(
      "Say which coin: ca for an address in the post, ticker for its $TICKER, or coin for any linked one.",
      end,
    );
  return { trigger: { on: "posts", handles, tiers, phrases, pick } };
}

function readMigration(words: Word[]): Read {
  const [coin, another] = words.filter((word) => !launchpadIn(word));
  if (another) return wrong("A rule waits for one coin or ticker to migrate, or for any.", another);
  const named = coin && (isAddress(tidy(coin.text)) ? tidy(coin.text) : termOf(coin.text));
  if (coin && (!named || (named.length > 32 && !isAddress(named))))
    return wrong("That is neither a ticker nor an address.", coin);
  return { trigger: { on: "migrate", launchpads: words.flatMap((word) => launchpadIn(word) ?? []), coin: named } };
}

/** Reads the words between "when" and "buy", less the conditions. `end` is where a missing word belongs. */
export function readTrigger(words: Word[], end: Word): Read {
  const [first, ...rest] = words;
  const on = fold(first?.text ?? "");
  if (on === "migrate") return readMigration(rest);
  if (on === "launch") {
    const unknown = rest.find((word) => !launchpadIn(word));
    if (unknown)
      return wrong(`After launch may come conditions, and the launchpads ${TRADED_LAUNCHPADS.join(", ")}.`, unknown);
    return { trigger: { on, launchpads: rest.flatMap((word) => launchpadIn(word) ?? []) } };
  }
  if (on !== "dev" && on !== "wallet" && on !== "post") return readPosts(words, end);

  const [word, extra] = rest;
  const needs = {
    dev: "the developer's address",
    wallet: "an address, or a followed wallet's name",
    post: "a post's id or link",
  }[on];
  if (!word) return wrong(`${on} needs ${needs}.`, end);
  if (extra)
    return wrong(
      `${on} takes only ${needs}.${on === "wallet" ? " Put a name of several words in quotation marks." : ""}`,
      extra,
    );
  const text = unquoted(word);
  if (on === "wallet") return { trigger: { on, name: text, word } };
  if (on === "post") return { trigger: { on, postId: postIdIn(text) ?? text, word } };
  return isAddress(text) ? { trigger: { on, address: text } } : wrong("That is not a Solana address.", word);
}
