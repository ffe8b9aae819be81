import { type Address, isAddress } from "../solana/address";
import { DOLLAR_MINTS, WRAPPED_SOL } from "../solana/programs";
import { fold, withoutInvisibles } from "./fold";

// Reads the addresses, links and tickers in what people post, type and paste. Each pattern takes linear time.

/** Scripts that put no space beside a word of another script, as in "$WIFを買った". */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai"].map((script) => `\\p{scx=${script}}`);
const UNSEEN = "\\p{Default_Ignorable_Code_Point}";
const SPACED_LETTER = `(?:(?![${UNSPACED.join("")}])[\\p{L}\\p{N}])`;
const inScript = (script: string): string => `(?:(?=\\p{L})${script}\\p{M}*)`;
const WORD = new RegExp(
  [`(?:${SPACED_LETTER}\\p{M}*)+`, ...UNSPACED.map((one) => `${inScript(one)}+`)].join("|"),
  "gu",
);

const TICKER = [
  `(?:_?${SPACED_LETTER}[\\p{M}${UNSEEN}]{0,3}){1,16}(?!${SPACED_LETTER})`,
  ...UNSPACED.map((script) => `${inScript(script)}{1,16}`),
].join("|");
const IN_LINK = `(?:(?![<>"])[!-~]|${SPACED_LETTER})`;
const MARK = new RegExp(
  `(?<link>[Hh]ttps?://${IN_LINK}*(?![.,;:!?)\\]'])${IN_LINK})|(?=[$#@])(?<!${SPACED_LETTER})(?:` +
    `\\$${UNSEEN}{0,3}(?=\\p{L})(?<ticker>${TICKER})(?=(?<tail>[\\p{L}\\p{M}\\p{N}]{0,16}))|` +
    `(?<![_$])(?:#(?<hashtag>\\p{L}[\\p{L}\\p{M}\\p{N}_]*)|@(?<mention>\\w+)))`,
  "gu",
);

const LONG_RUN = new RegExp(`(?<![A-Za-z\\d${UNSEEN}])[A-Za-z\\d${UNSEEN}]{32,}`, "gu");
/** From the host on, so that it finds a link with or without "https://". */
const HOST_AND_PATH = /(?<![\w.-])[\w-]+(?:\.[\w-]+)+[/?][!-+\--~]*/g;
const PERSON_IN_QUERY = /^[^=]*(?:ref|maker|wallet|owner|affiliate|invite)[^=]*=/i;
/** Footnote marks and circled numbers stand beside a word, and are no part of it. */
const VARIANT = /(?![\p{ASCII}\p{No}])\p{Changes_When_NFKC_Casefolded}/gu;
const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

export const codePoints = (text: string): number => text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);

/** Turns "＄ＷＩＦ" and "$𝐖𝐈𝐅" into "$WIF". One code point becomes one, so places in the text do not move. */
function inPlainLetters(text: string): string {
  return text.replace(VARIANT, (variant) => {
    const plain = variant.normalize("NFKC");
    return /^[\w$#@]$/.test(plain) ? plain : variant;
  });
}

/** Folded, and split also where the script changes. */
export const wordsIn = (text: string): string[] => fold(text).match(WORD) ?? [];

/** The same for "Moo Deng", "MOODENG" and "$moo-deng". */
export const termOf = (text: string): string => wordsIn(text).join("");

export interface Mark {
  kind: "link" | "ticker" | "hashtag" | "mention";
  /** In plain letters, without its sign. */
  text: string;
  /** Where it starts and ends, in code points of the text as it was written. */
  indices: [number, number];
  /** The letters of another script that follow a ticker with no space. */
  tail: string;
}

const KINDS = ["link", "ticker", "hashtag", "mention"] as const;

export function marksIn(written: string): Mark[] {
  const text = inPlainLetters(written);
  let unit = 0;
  let point = 0;
  return [...text.matchAll(MARK)].map(({ 0: whole, index, groups = {} }) => {
    point += codePoints(text.slice(unit, index));
    unit = index;
    const kind = KINDS.find((name) => groups[name] !== undefined) ?? "link";
    const indices: [number, number] = [point, point + codePoints(whole)];
    return { kind, text: withoutInvisibles(groups[kind] ?? ""), indices, tail: groups.tail ?? "" };
  });
}

/** The terms that a ticker may stand for. "$AI助手" is either AI followed by a word, or a ticker as a whole. */
export function termsOfTicker({ text, tail }: Mark): string[] {
  return wordsIn(text + tail).map((_, at, words) => words.slice(0, at + 1).join(""));
}

/** Every distinct address in a text, whether it stands alone or inside a link. */
export function addressesIn(text: string): Address[] {
  const candidates = (inPlainLetters(text).match(LONG_RUN) ?? []).flatMap((run) => {
    // An invisible character may sit inside an address, or be all that parts it from the next word.
    const joined = withoutInvisibles(run);
    return isAddress(joined) ? joined : run.split(/[^A-Za-z\d]/).filter(isAddress);
  });
  return [...new Set(candidates)];
}

const isMoney = (address: Address): boolean => address === WRAPPED_SOL || address in DOLLAR_MINTS;

/** A link names its coin first. What follows is its pool, a referrer or a wallet to look at. */
function subjectOf(link: string): Address[] {
  const [path = "", ...fields] = link.replace(/%[\da-f]{2}/gi, " ").split(/[?&#]/);
  const query = fields.filter((field) => !PERSON_IN_QUERY.test(field.slice(0, 32))).join(" ");
  const parts = [...path.split("/"), query].map(addressesIn);
  return parts.find((part) => !part.every(isMoney)) ?? parts.flat();
}

/** The addresses that a text offers as coins. Each may be a mint, or a coin's curve or pool. */
export function coinAddressesIn(text: string): Address[] {
  const addresses = addressesIn(text.replace(HOST_AND_PATH, (link) => ` ${subjectOf(link).join(" ")} `));
  // SOL and dollars are what a coin is paid with, so they count only when nothing else is named.
  return addresses.every(isMoney) ? addresses : addresses.filter((address) => !isMoney(address));
}
