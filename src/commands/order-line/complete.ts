import { isKeyword, type Keyword, KEYWORDS, keywordsOn, type LineKind } from "../../../protocol/trading/line/keywords";
import { namesPreset, namesWallets } from "../../../protocol/trading/line/values";
import { PRESET_NUMBERS, type TradingPreferences } from "../../../protocol/trading/presets";
import { nameOf } from "../../state/account";
import { plain } from "../../ui/display/format";
import { type NamedCoin, searchCoins, withTicker } from "./coin-search";
import { kindOf, parseOrderLine, readsAsCoin } from "../../../protocol/trading/line/parse";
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

export type Choice = readonly [word: string, meaning: string];

const COINS_SUGGESTED = 8;
const SHARES: Choice[] = [
  ["50%", "Half of the holding"],
  ["all", "The whole holding"],
  ["stake", "Enough to take the stake back"],
  ["0.5 sol", "Enough to return 0.5 SOL"],
];

function walletChoices({ wallets }: Pick<Known, "wallets">): Choice[] {
  if (!wallets || wallets.length < 2) return [];
  return [
    ...wallets.map((wallet, at): Choice => [`w${at + 1}`, nameOf(wallet)]),
    [`w1-${wallets.length}`, "Each of these wallets"],
    ["all wallets", "Every wallet"],
  ];
}

export function wordChoices(
  kind: LineKind,
  before: string[],
  known: Pick<Known, "wallets">,
  preferences: TradingPreferences,
): readonly Choice[] {
  const previous = before.at(-1) ?? "";
  if (isKeyword(previous)) return KEYWORDS[previous].examples;
  if (before.length === 1) {
    const { quickBuyAmountSol: quick, bigBuyAmountSol: big } = preferences;
    const amounts = [...new Set([quick, big])].map((sol): Choice => [String(sol), "SOL"]);
    return kind === "buy" ? [...amounts, ["10%", "Of the wallet's free SOL"]] : SHARES;
  }
  const isOpen = (keyword: Keyword): boolean =>
    before.filter((word) => word === keyword).length < (KEYWORDS[keyword].most ?? 1);
  const presets = PRESET_NUMBERS.map((number): Choice => [`p${number}`, `Preset ${number}`]);
  return [
    ...keywordsOn(kind)
      .filter(isOpen)
      .map((word): Choice => [word, KEYWORDS[word].meaning]),
    ...(before.some(namesWallets) ? [] : walletChoices(known)),
    ...(kind === "exits" || before.some(namesPreset) ? [] : presets),
  ];
}

/** What may come next, or finish the word being typed. */
export function complete(line: string, outcome: Outcome, known: Known, preferences: TradingPreferences): Completion[] {
  const typing = lastWordOf(line);
  const before = wordsOf(line.slice(0, typing.start)).map(({ text }) => fold(text));
  const kind = kindOf(before[0] ?? "") ?? "buy";
  const coins = kind === "buy" ? known.coins : heldCoins(known);
  const coinAt = (word: Word, coin: NamedCoin): Completion => {
    // A ticker that several coins share would still be ambiguous, so the mint is used instead.
    const text = readsAsCoin(coin.symbol) && withTicker(coins, coin.symbol).length === 1 ? coin.symbol : coin.mint;
    return { line: replaceWord(line, word, text), word: coin.symbol, coin };
  };
  const words = wordChoices(kind, before, known, preferences)
    .filter(([word]) => word.startsWith(fold(typing.text)) && word !== fold(typing.text))
    .map(([word, meaning]) => ({ line: replaceWord(line, typing, word), word, meaning }));

  if (outcome.state === "asking") {
    const { word } = outcome.fault;
    const choices = outcome.choices.map((coin) => coinAt(word, coin));
    const { cursor } = known;
    if (cursor && parseOrderLine(line).order?.mayBeCoin) {
      const meaning = `Not the coin, but ${word.text} for ${plain(cursor.symbol)}`;
      return [{ line: `${line.trimEnd()} ${cursor.mint} `, word: word.text, meaning }, ...choices];
    }
    if (word.start !== typing.start) return choices;
    return known.cursor && word.text.length < 3 ? [...words, ...choices] : [...choices, ...words];
  }
  if (outcome.state === "wrong" && outcome.fault.word.start < typing.start) return [];
  const wantsCoin = outcome.state === "wrong" && typing.text === "" && before.length === 2 && !known.cursor;
  const suggested = wantsCoin && !readsAsCoin(before[1] ?? "") ? searchCoins(coins, "", COINS_SUGGESTED) : [];
  return [...suggested.map((coin) => coinAt(typing, coin)), ...words];
}
