import type { Lamports } from "../../solana/money";
import type { SellSize, Side } from "../order";
import type { ExitLevels } from "../strategy";
import { TAKE_PROFITS } from "../levels";
import type { Typed } from "../typed";
import { readLevel, readMarketCap, readSellSize, readSlippage, readSpend } from "./values";
import { fold } from "../../text/fold";
import { endOf, type Fault, type Word, wordsOf } from "./words";

interface Clauses {
  /** Left out, it is the coin under the cursor. */
  coin?: Word;
  wallet?: { number: number; word: Word };
  slippage?: number;
  /** Makes it a resting order. */
  marketCapUsd?: number;
  exits?: ExitLevels;
}

export type OrderLine = Clauses & ({ side: "buy"; lamports: Lamports } | { side: "sell"; size: SellSize });
export type Parsed = { order: OrderLine; fault?: undefined } | { order?: undefined; fault: Fault };

type Draft = Clauses & { side: Side; lamports?: Lamports; size?: SellSize };

/** Each keyword, with what must follow it. */
export const KEYWORDS = {
  sl: "a fall in percent, such as sl 25, or sl 25:50 to sell half",
  tp: "a rise in percent, such as tp 100, or tp 100:50 to sell half",
  slip: "a percentage, such as slip 15",
  at: "a market cap in dollars, such as at 30k",
};
export type Keyword = keyof typeof KEYWORDS;

export const isKeyword = (text: string): text is Keyword => Object.hasOwn(KEYWORDS, text);
const WALLET = /^w(\d+)$/;
const SHARE_WORD = /^(all|half|stake)$/;
/** An address may begin with a digit too, but is far longer than any amount. */
const NUMBER_LIKE = /^[-+−–◎]?[\d.,].{0,24}$/;

export function sideOf(verb: string): Side | undefined {
  if (/^b(uy)?$/.test(fold(verb))) return "buy";
  return /^s(ell)?$/.test(fold(verb)) ? "sell" : undefined;
}

/** Whether the palette should read this text as an order, and not as a search. */
export function isOrderLine(text: string): boolean {
  const [verb] = wordsOf(text);
  return verb !== undefined && verb.end < text.length && sideOf(verb.text) !== undefined;
}

/** Whether a ticker can stand in a line without a $ before it. */
export const readsAsCoin = (ticker: string): boolean =>
  /^\p{L}[\p{L}\p{N}]*$/u.test(ticker) &&
  !isKeyword(fold(ticker)) &&
  ![WALLET, SHARE_WORD, /^sol$/].some((reserved) => reserved.test(fold(ticker)));

/** Stores a value, or returns why there is none. */
function keep<Value>(read: Typed<Value>, store: (value: Value) => void): string | undefined {
  if (read.error === undefined) store(read.value);
  return read.error;
}

function whyNotKeyword(draft: Draft, keyword: Keyword): string | undefined {
  if (draft.side === "sell" && (keyword === "sl" || keyword === "tp"))
    return `${keyword} guards what a buy brings in, so it cannot go on a sale.`;
  if (keyword === "tp") return draft.exits?.tp5_trigger_percentage ? "At most five take-profit levels." : undefined;
  const given = { sl: draft.exits?.sl_trigger_percentage, slip: draft.slippage, at: draft.marketCapUsd }[keyword];
  return given === undefined ? undefined : `${keyword} is given twice.`;
}

function takeValue(draft: Draft, keyword: Keyword, text: string): string | undefined {
  if (keyword === "slip") return keep(readSlippage(text), (slippage) => (draft.slippage = slippage));
  if (keyword === "at") return keep(readMarketCap(text), (marketCap) => (draft.marketCapUsd = marketCap));
  const id = keyword === "sl" ? "sl" : TAKE_PROFITS.find((level) => !draft.exits?.[`${level}_trigger_percentage`]);
  return keep(readLevel(keyword, text), ({ trigger, share }) => {
    draft.exits = { ...draft.exits, [`${id}_trigger_percentage`]: trigger, [`${id}_sell_percentage`]: share };
  });
}

function takeWord(draft: Draft, word: Word): string | undefined {
  const text = fold(word.text);
  const walletNumber = WALLET.exec(text)?.[1];
  if (walletNumber) {
    if (draft.wallet) return "The wallet is given twice.";
    draft.wallet = { number: Number(walletNumber), word };
    return undefined;
  }
  if (NUMBER_LIKE.test(text) || SHARE_WORD.test(text)) {
    if ((draft.lamports ?? draft.size) !== undefined)
      return `The amount is given twice. For a coin of that name, write $${word.text}.`;
    return draft.side === "buy"
      ? keep(readSpend(text), (lamports) => (draft.lamports = lamports))
      : keep(readSellSize(text), (size) => (draft.size = size));
  }
  if (draft.coin) return "The line already names a coin. After it may come sl, tp, slip, at or a wallet such as w2.";
  draft.coin = word;
  return undefined;
}

/** Reads a line such as "buy 0.5 pepe sl 25 tp 100:50 w2". After the first word, its parts may come in any order. */
export function parseOrderLine(line: string): Parsed {
  const wrong = (message: string, word = endOf(line)): Parsed => ({ fault: { message, word } });
  const [verb, ...words] = wordsOf(line);
  const side = sideOf(verb?.text ?? "");
  if (!side) return wrong("An order starts with buy or sell.", verb);

  const draft: Draft = { side };
  let trigger: Word | undefined;
  for (let word = words.shift(); word; word = words.shift()) {
    const keyword = fold(word.text);
    if (keyword === "at") trigger = word;
    const error = isKeyword(keyword) ? whyNotKeyword(draft, keyword) : takeWord(draft, word);
    if (error) return wrong(error, word);
    if (!isKeyword(keyword)) continue;
    const value = words.shift();
    if (!value) return wrong(`${keyword} needs ${KEYWORDS[keyword]}.`);
    const badValue = takeValue(draft, keyword, value.text);
    if (badValue) return wrong(badValue, value);
  }

  const { lamports, size, ...clauses } = draft;
  if (size === "stake" && trigger) return wrong("A resting sale needs a percentage, not the stake.", trigger);
  if (lamports !== undefined) return { order: { ...clauses, side: "buy", lamports } };
  if (size !== undefined) return { order: { ...clauses, side: "sell", size } };
  return wrong(side === "buy" ? "Say how much SOL to spend, such as 0.5." : "Say how much to sell: 50%, all or stake.");
}
