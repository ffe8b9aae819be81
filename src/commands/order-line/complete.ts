import type { TradingPreferences } from "../../../protocol/accounts/settings";
import { nameOf } from "../../state/account";
import { type NamedCoin, searchCoins, withTicker } from "./coin-search";
import { isKeyword, type Keyword, readsAsCoin, sideOf } from "../../../protocol/trading/line/parse";
import { heldCoins, type Known, type Outcome } from "./plan";
import { fold } from "../../../protocol/text/fold";
import { lastWordOf, replaceWord, type Word, wordsOf } from "../../../protocol/trading/line/words";

export interface Completion {
  /** The whole line after this completion is accepted. */
  line: string;
  word: string;
  meaning?: string;
  coin?: NamedCoin;
}

type Choice = [word: string, meaning: string];

const COINS_SUGGESTED = 8;
const MEANINGS: Record<Keyword, string> = {
  sl: "Stop loss",
  tp: "Take profit",
  slip: "Slippage for this order",
  at: "Wait for a market cap",
};
const VALUES: Record<Keyword, Choice[]> = {
  sl: [15, 25, 50].map((fall) => [String(fall), `Sell everything after a fall of ${fall}%`]),
  tp: [
    ["100:50", "Sell half after a rise of 100%"],
    ["50", "Sell everything after a rise of 50%"],
  ],
  slip: [5, 15, 30].map((slippage) => [String(slippage), `Accept up to ${slippage}% less`]),
  at: ["30k", "100k", "1m"].map((cap) => [cap, `When the market cap reaches $${cap}`]),
};
const SHARES: Choice[] = [
  ["50%", "Half of the holding"],
  ["all", "The whole holding"],
  ["stake", "Enough to take the stake back"],
];

function wordChoices(before: string[], { wallets }: Known, preferences: TradingPreferences): Choice[] {
  const buying = sideOf(before[0] ?? "") === "buy";
  const previous = before.at(-1) ?? "";
  if (isKeyword(previous)) return VALUES[previous];
  if (before.length === 1) {
    const { quickBuyAmountSol: quick, bigBuyAmountSol: big } = preferences;
    return buying ? [...new Set([quick, big])].map((sol) => [String(sol), "SOL"]) : SHARES;
  }
  const keywords: Keyword[] = buying ? ["sl", "tp", "slip", "at"] : ["slip", "at"];
  const walletIsOpen = wallets !== null && wallets.length > 1 && !before.some((word) => /^w\d+$/.test(word));
  return [
    ...keywords.filter((word) => word === "tp" || !before.includes(word)).map((word): Choice => [word, MEANINGS[word]]),
    ...(walletIsOpen ? wallets : []).map((wallet, at): Choice => [`w${at + 1}`, nameOf(wallet)]),
  ];
}

/** What may come next, or finish the word being typed. */
export function complete(line: string, outcome: Outcome, known: Known, preferences: TradingPreferences): Completion[] {
  const typing = lastWordOf(line);
  const before = wordsOf(line.slice(0, typing.start)).map(({ text }) => fold(text));
  const coins = sideOf(before[0] ?? "") === "sell" ? heldCoins(known) : known.coins;
  const coinAt = (word: Word, coin: NamedCoin): Completion => {
    // A ticker that several coins share would still be ambiguous, so the mint is used instead.
    const text = readsAsCoin(coin.symbol) && withTicker(coins, coin.symbol).length === 1 ? coin.symbol : coin.mint;
    return { line: replaceWord(line, word, text), word: coin.symbol, coin };
  };
  const words = wordChoices(before, known, preferences)
    .filter(([word]) => word.startsWith(fold(typing.text)) && word !== fold(typing.text))
    .map(([word, meaning]) => ({ line: replaceWord(line, typing, word), word, meaning }));

  if (outcome.state === "asking") {
    const { word } = outcome.fault;
    const choices = outcome.choices.map((coin) => coinAt(word, coin));
    if (word.start !== typing.start) return choices;
    return known.cursor && word.text.length < 3 ? [...words, ...choices] : [...choices, ...words];
  }
  if (outcome.state === "wrong" && outcome.fault.word.start < typing.start) return [];
  const wantsCoin = outcome.state === "wrong" && typing.text === "" && before.length === 2 && !known.cursor;
  const suggested = wantsCoin && !readsAsCoin(before[1] ?? "") ? searchCoins(coins, "", COINS_SUGGESTED) : [];
  return [...suggested.map((coin) => coinAt(typing, coin)), ...words];
}
