import { TIERS } from "../../../protocol/posts/tiers";
import type { Settings } from "../../../protocol/accounts/settings";
import { isAddress, shortAddress } from "../../../protocol/solana/address";
import { fold } from "../../../protocol/text/fold";
import { FIGURES } from "../../../protocol/trading/line/conditions";
import { isKeyword } from "../../../protocol/trading/line/keywords";
import { parseRule, ruleWordsOf } from "../../../protocol/trading/line/rule";
import { TRADED_LAUNCHPADS } from "../../../protocol/market/launchpads";
import { type CoinPick, PICKS } from "../../../protocol/trading/line/rule-trigger";
import { endOf, replaceWord, type Word } from "../../../protocol/trading/line/words";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { counted } from "../../ui/display/format";
import { type Choice, type Completion, wordChoices } from "../order-line/complete";

/** What a rule's words may name. */
export interface RuleNames {
  /** Handles, without their @. */
  authors: readonly string[];
  followed: readonly { name: string; address: string }[];
  wallets: readonly Wallet[] | null;
  settings: Pick<Settings, "feedTriage" | "tradingPreferences">;
}

const MOST_NAMES = 8;
const TRIGGERS: Choice[] = [
  ["launch", "Any new coin"],
  ["dev", "A launch by one developer"],
  ["migrate", "A coin's move from its curve to a pool"],
  ["wallet", "A buy by a followed wallet"],
];
const PICK_MEANINGS: Record<CoinPick, string> = {
  ca: "The coin whose address is in the author's own text",
  ticker: "The leading coin with the post's $TICKER",
  coin: "The leading coin that is linked to the post in any way",
};
const LIMIT_VALUES: Record<"max" | "for", Choice[]> = {
  max: ["3", "5", "10"].map((count) => [count, `At most ${count} buys`]),
  for: [
    ["30m", "Half an hour"],
    ["8h", "Eight hours"],
    ["7d", "A week"],
  ],
};
const ENDINGS: Choice[] = [
  ["max", "At most so many buys; 1 if left out"],
  ["for", "How long it waits; 24 hours if left out"],
  ["mirror", "Also sell the share that the wallet sells"],
];

const bare = (word: string): string => fold(word).replace(/^[@"]/, "");

function triggerChoices(before: string[], typed: string, { authors, followed, settings }: RuleNames): Choice[] {
  const [first = ""] = before;
  // There may be thousands of names.
  const few = (names: Choice[]): Choice[] =>
    names.filter(([word]) => bare(word).startsWith(typed)).slice(0, MOST_NAMES);
  const whose = (): Choice[] => [
    ...few(authors.map((handle) => [`@${handle}`, "This author's posts"])),
    ...TIERS.map((tier): Choice => [
      `tier${tier}`,
      `The posts of ${counted(settings.feedTriage[`tier${tier}`].length, "author")}`,
    ]),
  ];
  if (before.length === 0) return [...TRIGGERS, ...whose()];
  if (first === "wallet" && before.length === 1)
    return few(followed.map(({ name, address }) => [name || address, address])).map(([name, address]) => [
      wordForWallet({ name, address }, followed),
      name === address ? "A followed wallet" : `${name} · ${shortAddress(address)}`,
    ]);

  const rest: Choice[] = [
    ["buy", "How much, and with which exits"],
    ...Object.entries(FIGURES)
      .filter(([figure]) => !before.some((word) => new RegExp(`^${figure}\\s*[<>]`).test(word)))
      .map(([, { example, name }]): Choice => [example, `A condition on its ${name}`]),
  ];
  if (first === "launch" || first === "migrate")
    return [...rest, ...TRADED_LAUNCHPADS.map((name): Choice => [name, "Only on this launchpad"])];
  if (["dev", "wallet", "post"].includes(first)) return before.length > 1 ? rest : [];
  if (PICKS.some((pick) => before.includes(pick))) return rest;
  return [...PICKS.map((pick): Choice => [pick, PICK_MEANINGS[pick]]), ...whose()];
}

/** A name that two wallets share, or that the line would read as something else, gives way to the address. */
function wordForWallet({ name, address }: RuleNames["followed"][number], all: RuleNames["followed"]): string {
  if (all.filter((other) => fold(other.name) === fold(name)).length > 1) return address;
  const namesIt = (word: string): boolean => {
    const trigger = parseRule(`when wallet ${word} buy 1`).rule?.trigger;
    return trigger?.on === "wallet" && trigger.name === name;
  };
  return [name, `"${name}"`].find(namesIt) ?? address;
}

function choicesAfter(before: string[], typed: string, names: RuleNames): readonly Choice[] {
  const previous = before.at(-1) ?? "";
  if (previous === "max" || previous === "for") return LIMIT_VALUES[previous];
  if (!before.includes("buy")) return triggerChoices(before, typed, names);
  const ofBuy = before.slice(before.indexOf("buy"));
  const own = wordChoices("buy", ofBuy, names, names.settings.tradingPreferences).filter(([word]) => word !== "at");
  return ofBuy.length === 1 || isKeyword(previous) ? own : [...ENDINGS, ...own];
}

/** The "b" of "dev<5 b" begins a new word, though a finished line would read it as the number's unit. */
function wordBeingTyped(line: string): Word {
  const last = ruleWordsOf(line).find(({ end }) => end === line.length) ?? endOf(line);
  return /[<>].* [a-z]$/i.test(last.text) ? { ...last, text: line.slice(-1), start: last.end - 1 } : last;
}

/** What may come next, or finish the word being typed. The parser has the last word on each. */
export function completeRule(line: string, names: RuleNames): Completion[] {
  const typing = wordBeingTyped(line);
  const before = ruleWordsOf(line.slice(0, typing.start)).map(({ text }) => fold(text));
  const typed = fold(typing.text);
  // An address may stand in for the name that was typed.
  const begins = (word: string): boolean =>
    isAddress(word) || [fold(word), bare(word)].some((text) => text.startsWith(typed));
  const isRepeat = (word: string): boolean => !before.includes("buy") && before.includes(fold(word));
  return choicesAfter(before.slice(1), bare(typed), names)
    .filter(([word]) => begins(word) && fold(word) !== typed && !isRepeat(word))
    .map(([word, meaning]) => ({ line: replaceWord(line, typing, word), word, meaning }))
    .filter((next) => (parseRule(next.line).fault?.word.start ?? Infinity) >= next.line.length);
}
