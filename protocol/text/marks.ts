import { fold, inPlainLetters, withoutInvisibles } from "./fold";

// Reads the links, tickers and words in what people write. Each pattern takes linear time.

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

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

export const codePoints = (text: string): number => text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);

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
