import type { Lamports } from "../../solana/money";
import { fold } from "../../text/fold";
import type { SellSize } from "../order";
import type { PresetNumber } from "../presets";
import type { ExitLevels } from "../strategy";
import type { Typed } from "../typed";
import { isKeyword, type Keyword, type KeywordClauses, KEYWORDS, keywordsOn, type LineKind } from "./keywords";
import { namesPreset, namesWallets, readPreset, readSellSize, readSpend, readWallets } from "./values";
import { endOf, type Fault, type Word, wordsOf } from "./words";

interface Clauses extends KeywordClauses {
  /** Left out, it is the coin under the cursor. */
  coin?: Word;
  /** Numbered from 1. */
  wallets?: { numbers: number[] | "all"; word: Word };
  preset?: PresetNumber;
  /** A word such as "p2" in a line that names no coin. It could be a ticker too, if some coin has it. */
  mayBeCoin?: Word;
}

/** With neither, a buy spends its preset's quick amount. */
interface Spend {
  lamports?: Lamports;
  /** Of the wallet's free SOL. */
  balancePercent?: number;
}

export type OrderLine = Clauses &
  (({ side: "buy" } & Spend) | { side: "sell"; size: SellSize } | { side: "exits"; exits: ExitLevels });
export type Parsed = { order: OrderLine; fault?: undefined } | { order?: undefined; fault: Fault };

type Draft = Clauses & Spend & { side: LineKind; size?: SellSize };

const SHARE_WORD = /^(all|half|stake)$/;
/** An address may begin with a digit too, but is far longer than any amount. */
const NUMBER_LIKE = /^[-+−–◎]?[\d.,].{0,24}$/;
/** These are never tickers. Every other word of the language is one, where the line makes sense that way. */
const RESERVED = /^(sl|tp|slip|at|w\d+)$/;

export function kindOf(verb: string): LineKind | undefined {
  const text = fold(verb);
  if (/^b(uy)?$/.test(text)) return "buy";
  if (/^s(ell)?$/.test(text)) return "sell";
  return isKeyword(text) && KEYWORDS[text].on.includes("exits") ? "exits" : undefined;
}

/** Whether the palette should read this text as a line, and not as a search. */
export function isOrderLine(text: string): boolean {
  const [verb] = wordsOf(text);
  return verb !== undefined && verb.end < text.length && kindOf(verb.text) !== undefined;
}

/** Whether a ticker can stand anywhere in a line without a $ before it. */
export const readsAsCoin = (ticker: string): boolean =>
  /^\p{L}[\p{L}\p{N}]*$/u.test(ticker) &&
  !/^(all|half|stake|sol|wallets|[kmx])$/.test(fold(ticker)) &&
  ![isKeyword, namesWallets, namesPreset].some((is) => is(fold(ticker)));

function whyNotKeyword({ side }: Draft, keyword: Keyword, timesGiven: number): string | undefined {
  const { on, most = 1 } = KEYWORDS[keyword];
  if (!on.includes(side))
    return side === "sell"
      ? `${keyword} guards what a buy brings in, so it cannot go on a sale.`
      : `${keyword} belongs to a buy or a sale.`;
  if (timesGiven < most) return undefined;
  return keyword === "tp" ? "At most five take-profit levels." : `${keyword} is given twice.`;
}

function readAmount(draft: Draft, word: Word): Typed<Partial<Draft>> {
  if (draft.side === "exits") return { error: "To sell a part, write its share after a colon, such as sl 20:50." };
  if ((draft.lamports ?? draft.balancePercent ?? draft.size) !== undefined)
    return { error: `The amount is given twice. For a coin of that name, write $${word.text}.` };
  if (draft.side === "buy") return readSpend(fold(word.text));
  const { value, error } = readSellSize(fold(word.text));
  return error === undefined ? { value: { size: value } } : { error };
}

/** A word that is no keyword, and no keyword's value. */
function readWord(draft: Draft, word: Word, isOfLanguage: boolean): Typed<Partial<Draft>> {
  const text = fold(word.text);
  if (isOfLanguage && namesWallets(text)) {
    if (draft.wallets) return { error: "The wallet is given twice. For several, write w1-3 or w1,3." };
    const { value, error } = readWallets(text);
    return error === undefined ? { value: { wallets: { numbers: value, word } } } : { error };
  }
  if (isOfLanguage && namesPreset(text)) {
    if (draft.side === "exits") return { error: "A preset belongs to a buy or a sale." };
    if (draft.preset) return { error: "The preset is given twice." };
    const { value, error } = readPreset(text);
    return error === undefined ? { value: { preset: value } } : { error };
  }
  if (NUMBER_LIKE.test(text) || SHARE_WORD.test(text)) return readAmount(draft, word);
  if (!draft.coin) return { value: { coin: word } };
  const others = keywordsOn(draft.side).join(", ");
  return { error: `The line already names a coin. After it may come ${others} or a wallet such as w2.` };
}

/** "sl pepe 20" is "sl 20 pepe". */
function withCoinLast(words: Word[]): Word[] {
  const [verb, first, second, ...rest] = words;
  const keyword = fold(verb?.text ?? "");
  if (!verb || !first || !second || !isKeyword(keyword) || NUMBER_LIKE.test(fold(first.text))) return words;
  const isValue = ({ text }: Word): boolean => KEYWORDS[keyword].read(text, { side: "exits" }).error === undefined;
  return !isValue(first) && isValue(second) ? [verb, second, ...rest, first] : words;
}

function read(line: string, all: Word[], isOfLanguage: (text: string) => boolean): Parsed {
  const wrong = (message: string, word = endOf(line)): Parsed => ({ fault: { message, word } });
  const side = kindOf(all[0]?.text ?? "");
  if (!side)
    return wrong("An order starts with buy or sell, and a change of levels with sl, tp, trail or deleted.", all[0]);

  const words = side === "exits" ? [...withCoinLast(all)] : all.slice(1);
  const draft: Draft = { side };
  const given: Word[] = [];
  const timesOf = (keyword: Keyword): Word[] => given.filter(({ text }) => fold(text) === keyword);
  for (let word = words.shift(); word; word = words.shift()) {
    const text = fold(word.text);
    if (!isKeyword(text) || !isOfLanguage(text)) {
      const { value, error } = readWord(draft, word, isOfLanguage(text));
      if (error !== undefined) return wrong(error, word);
      Object.assign(draft, value);
      continue;
    }
    const misplaced = whyNotKeyword(draft, text, timesOf(text).length);
    if (misplaced) return wrong(misplaced, word);
    given.push(word);
    const next = words.shift();
    if (!next) return wrong(`${text} needs ${KEYWORDS[text].needs}.`);
    const { value, error } = KEYWORDS[text].read(next.text, draft);
    if (error !== undefined) return wrong(error, next);
    Object.assign(draft, value);
  }

  const { size, exits = {} } = draft;
  if (side === "exits") return { order: { ...draft, side, exits } };
  if (side === "buy") {
    const hasSize = (draft.lamports ?? draft.balancePercent ?? draft.preset) !== undefined;
    return hasSize ? { order: { ...draft, side } } : wrong("Say how much SOL to spend, such as 0.5 or 10%.");
  }
  if (size === undefined) return wrong("Say how much to sell: 50%, all, stake or 0.5 sol.");
  if (draft.restsAt && typeof size !== "number")
    return wrong(`A resting sale needs a percentage, not ${size === "stake" ? "the stake" : "SOL"}.`, timesOf("at")[0]);
  return { order: { ...draft, side, size } };
}

/**
 * Reads a line such as "buy 0.5 pepe sl 25 tp 2x:50 w1-3". After the first word, its parts may come in any order.
 *
 * Any word can be a coin's ticker, and saved lines must keep their meaning as the language grows. So a line is first read
 * with only the reserved words: "buy 1 tip" buys TIP, and "buy 1 tp 2 x" buys X.
 */
export function parseOrderLine(line: string): Parsed {
  const joined = read(line, wordsOf(line), () => true);
  if (kindOf(wordsOf(line)[0]?.text ?? "") === "exits") return joined;
  const apart = read(line, wordsOf(line, ["wallets"]), () => true);
  const full = apart.order ? apart : joined;
  const plain = read(line, wordsOf(line, []), (text) => RESERVED.test(text));
  if (!plain.order) return full;
  const { coin } = plain.order;
  const readsBothWays = coin && [namesPreset, namesWallets].some((names) => names(fold(coin.text)));
  return readsBothWays && full.order ? { order: { ...full.order, mayBeCoin: coin } } : plain;
}
