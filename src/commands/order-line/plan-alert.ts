import { fold } from "../../../protocol/text/fold";
import { type AlertLine, type ParsedAlert, parseAlertLine } from "../../../protocol/trading/line/alert";
import { endOf, lastWordOf, replaceWord, type Word } from "../../../protocol/trading/line/words";
import { marketCapText } from "../../state/trading/level-text";
import { compactUsd, counted } from "../../ui/display/format";
import { type NamedCoin, searchCoins, withTicker } from "./coin-search";
import type { Completion } from "./complete";
import { coinFor, type Known, type Unready } from "./plan";

export type AlertPlan = Omit<AlertLine, "coin"> & { coin: NamedCoin };
export type AlertOutcome = { state: "ready"; plan: AlertPlan } | Unready;

const COINS_SUGGESTED = 8;
const TRIGGERS = {
  "50k": "When the market cap reaches $50k",
  "-20%": "After a fall of 20% from now",
  "+50%": "After a rise of 50% from now",
  dev: "When the developer sells",
  migrate: "When it moves from its curve to a pool",
};
const LIFETIMES = { "1h": "An hour", "8h": "Eight hours", "7d": "A week, which is the most" };

export function planAlert(line: string, { alert, fault }: ParsedAlert, known: Known): AlertOutcome {
  if (fault) return { state: "wrong", fault };
  const coin = alert.coin ? coinFor({ side: "buy" }, alert.coin, known) : known.cursor;
  if (!coin) return { state: "wrong", fault: { message: "Name a coin, or put the cursor on one.", word: endOf(line) } };
  return "state" in coin ? coin : { state: "ready", plan: { ...alert, coin } };
}

/** What may come next, or finish the word being typed. */
export function completeAlert(line: string, outcome: AlertOutcome, known: Known): Completion[] {
  const typing = lastWordOf(line);
  const before = line.slice(0, typing.start);
  function coinAt(word: Word, coin: NamedCoin): Completion {
    // The mint stands in for a ticker that several coins share, or that would be read as something else.
    const isClear = parseAlertLine(`alert dev ${coin.symbol}`).alert?.coin?.text === coin.symbol;
    const text = isClear && withTicker(known.coins, coin.symbol).length === 1 ? coin.symbol : coin.mint;
    return { line: replaceWord(line, word, text), word: coin.symbol, coin };
  }
  const { alert, fault } = parseAlertLine(before);
  if (fault && fault.word.text !== "") return [];
  const lifetime: Record<string, string> = /\sfor\s/i.test(before) ? {} : { for: "How long it waits" };
  const choices = /\sfor\s+$/i.test(before) ? LIFETIMES : alert ? lifetime : TRIGGERS;
  const words = Object.entries(choices)
    .filter(([word]) => word.startsWith(fold(typing.text)) && word !== fold(typing.text))
    .map(([word, meaning]) => ({ line: replaceWord(line, typing, word), word, meaning }));

  if (outcome.state === "asking") return [...outcome.choices.map((coin) => coinAt(outcome.fault.word, coin)), ...words];
  // With no trigger yet, the word may be a coin's name. With one and no coin, a coin must follow.
  const startsCoin = choices === TRIGGERS && /^\$?\p{L}/u.test(typing.text) && outcome.state === "wrong";
  const lacksCoin = alert && !alert.coin && !known.cursor && typing.text === "";
  const coins = startsCoin || lacksCoin ? searchCoins(known.coins, typing.text, COINS_SUGGESTED) : [];
  const found = coins.map((coin) => coinAt(typing, coin));
  return lacksCoin ? [...found, ...words] : [...words, ...found];
}

function whenText({ trigger, coin: { marketCap: now } }: AlertPlan): string {
  switch (trigger.on) {
    case "developerSold":
      return "the developer next sells";
    case "migration":
      return "the coin has moved from its curve to a pool";
    case "marketCap": {
      const verb = now === null ? "reaches" : trigger.marketCapUsd > now ? "rises to" : "falls to";
      return `the market cap ${verb} ${marketCapText(trigger.marketCapUsd)}`;
    }
    case "move": {
      const to = now === null ? "" : `, to about ${compactUsd(now * (1 + trigger.percent / 100))}`;
      return `the market cap ${trigger.percent > 0 ? "rises" : "falls"} ${Math.abs(trigger.percent)}% from now${to}`;
    }
  }
}

function lifetimeText(seconds: number): string {
  if (seconds > 86_400 && seconds % 86_400 === 0) return counted(seconds / 86_400, "day");
  if (seconds % 3_600 === 0) return counted(seconds / 3_600, "hour");
  return seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
}

/** What the alert will do, in plain words. */
export function explainAlert(plan: AlertPlan): string {
  const { marketCap } = plan.coin;
  return [
    `Tells you once, when ${whenText(plan)}.`,
    ...(marketCap === null ? [] : [`The market cap is ${compactUsd(marketCap)} now.`]),
    `It waits on the server for ${lifetimeText(plan.expiresInSeconds)}, with the tab closed too, and trades nothing.`,
  ].join(" ");
}
