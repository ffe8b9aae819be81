import { readDuration } from "../../text/duration";
import { fold } from "../../text/fold";
import type { Typed } from "../typed";
import { type Condition, holds, impossibleIn, readCondition } from "./conditions";
import { type OrderLine, parseOrderLine } from "./parse";
import { readTrigger, type RuleTrigger } from "./rule-trigger";
import { endOf, type Fault, type Word, wordsOf } from "./words";

export const LONGEST_RULE = 1_000;
const MOST_BUYS = 1_000;
const DAY_SECONDS = 86_400;
const MOST_DAYS = 30;
/** How long a rule waits for a linked coin that passes its conditions. */
export const LINKED_WAIT_SECONDS = 60;
/** How long it waits for an unknown figure of a coin that it was given. */
export const FIGURES_WAIT_SECONDS = 5;

/** An order line that waits, such as "when @ada ca mc<60k buy 0.5 sl 25 max 3 for 8h". */
export interface RuleLine {
  trigger: RuleTrigger;
  conditions: Condition[];
  buy: Extract<OrderLine, { side: "buy" }>;
  max: number;
  seconds: number;
  /** Also sells the share that the followed wallet sells. */
  mirror: boolean;
}

export type ParsedRule = { rule: RuleLine; fault?: undefined } | { rule?: undefined; fault: Fault };

/** A phrase in quotation marks, a condition, "tier 1" and "for 1h 30m" each stay whole, whatever their spaces. */
const RULE_WORD = new RegExp(
  [
    /["“”„«][^"“”»]*["“”»]?/,
    /\w+\s*[<>＜＞≤≥]=?(?:\s*\$?[\d.,]+(?:\s+[kmbshd%](?!\S)|\S*)|\S*)/,
    /tier\s+\d+(?!\S)/,
    /(?<=\bfor\s+)(?:[\d.,]+\s*(?:d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])\s*)+(?<!\s)/,
    /\S+/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

export const ruleWordsOf = (line: string): Word[] =>
  [...line.matchAll(RULE_WORD)].map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));

/** Whether the palette should read this text as a rule, and not as a search. */
export function isRuleLine(text: string): boolean {
  const [verb] = wordsOf(text);
  return verb !== undefined && verb.end < text.length && fold(verb.text) === "when";
}

const LIMITS: Record<"max" | "for", { needs: string; read: (text: string) => Typed<number> }> = {
  max: {
    needs: "a number of buys, such as max 3",
    read(text) {
      const value = /^\d+$/.test(fold(text)) ? Number(fold(text)) : 0;
      return value >= 1 && value <= MOST_BUYS
        ? { value }
        : { error: `max takes a whole number from 1 to ${MOST_BUYS}.` };
    },
  },
  for: {
    needs: "a time, such as for 8h",
    read(text) {
      const read = readDuration(text);
      return (read.value ?? 0) > MOST_DAYS * DAY_SECONDS ? { error: `A rule lasts at most ${MOST_DAYS} days.` } : read;
    },
  },
};

/** What an order line may say, and a rule's buy may not. */
function whyNotARulesBuy(buy: RuleLine["buy"], words: Word[]): Fault | undefined {
  const at = (pattern: RegExp, message: string): Fault | undefined => {
    const word = words.find(({ text }) => pattern.test(fold(text)));
    return word && { message, word };
  };
  const { coin, wallets, restsAt, balancePercent } = buy;
  if (coin)
    return { message: "A rule finds its own coin. Here may come levels, fees, a wallet, max or for.", word: coin };
  if (wallets && (wallets.numbers === "all" || wallets.numbers.length > 1))
    return { message: "A rule buys from one wallet. Arm one for each.", word: wallets.word };
  if (restsAt) return at(/^at$/, "A rule buys at once. To bound the market cap, write mc<30k before buy.");
  return balancePercent === undefined
    ? undefined
    : at(/%$/, "A rule needs an amount of SOL, so that the most it can spend is known.");
}

/** A launch is judged within moments, so a coin is never any older then. */
function neverOldEnough({ on }: RuleTrigger, conditions: Condition[]): Fault | undefined {
  const isLaunch = on === "launch" || on === "dev";
  const tooOld = conditions.find((one) => isLaunch && one.figure === "age" && !holds(one, 0));
  return tooOld && { message: "A launch is judged as it happens, so it is never that old.", word: tooOld.word };
}

export function parseRule(line: string): ParsedRule {
  const wrong = (message: string, word = endOf(line)): ParsedRule => ({ fault: { message, word } });
  if (line.length > LONGEST_RULE) return wrong(`A rule has at most ${LONGEST_RULE} characters.`);
  const [when, ...words] = ruleWordsOf(line);
  if (fold(when?.text ?? "") !== "when") return wrong("A rule starts with when.", when);

  const limits: Partial<Record<"max" | "for", number>> = {};
  const conditions: Condition[] = [];
  const ofTrigger: Word[] = [];
  const ofBuy: Word[] = [];
  let mirror: Word | undefined;
  for (let word = words.shift(); word; word = words.shift()) {
    const text = fold(word.text);
    const condition = readCondition(word);
    if (text === "max" || text === "for") {
      if (text in limits) return wrong(`${text} is given twice.`, word);
      const next = words.shift();
      if (!next) return wrong(`${text} needs ${LIMITS[text].needs}.`);
      const { value, error } = LIMITS[text].read(next.text);
      if (error !== undefined) return wrong(error, next);
      if (text === "max" && value > 1 && fold(ofTrigger[0]?.text ?? "") === "post")
        return wrong("A rule on one post buys once.", next);
      limits[text] = value;
    } else if (condition) {
      if (condition.error !== undefined) return wrong(condition.error, word);
      conditions.push(condition.value);
    } else if (text === "mirror") mirror = word;
    else (ofBuy.length > 0 || text === "buy" ? ofBuy : ofTrigger).push(word);
  }

  const [verb] = ofBuy;
  const { trigger, fault } = readTrigger(ofTrigger, verb ? { ...verb, text: "", end: verb.start } : endOf(line));
  if (fault) return { fault };
  const impossible = impossibleIn(conditions) ?? neverOldEnough(trigger, conditions);
  if (impossible) return { fault: impossible };
  if (!verb) return wrong("Say what to buy, such as buy 0.1.");
  if (mirror && trigger.on !== "wallet") return wrong("mirror belongs to a rule that follows a wallet.", mirror);

  // The rest is blanked and not cut out, so that a fault still points at its place in the whole line.
  const buyText = ofBuy.reduce((text, word) => text.padEnd(word.start) + word.text, "").padEnd(line.length);
  const order = parseOrderLine(buyText);
  if (order.fault) {
    // An order line takes the slip in "mxa 3" for a coin, and blames the 3.
    const before = parseOrderLine(buyText.slice(0, order.fault.word.start)).order;
    return { fault: (before?.side === "buy" && whyNotARulesBuy(before, ofBuy)) || order.fault };
  }
  if (order.order.side !== "buy") return wrong("Say what to buy, such as buy 0.1.", verb);
  const misfit = whyNotARulesBuy(order.order, ofBuy);
  if (misfit) return { fault: misfit };
  const seconds = limits.for ?? (trigger.on === "post" ? LINKED_WAIT_SECONDS : DAY_SECONDS);
  return {
    rule: { trigger, conditions, buy: order.order, max: limits.max ?? 1, seconds, mirror: mirror !== undefined },
  };
}
