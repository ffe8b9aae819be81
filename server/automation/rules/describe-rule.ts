import { shortAddress, isAddress } from "../../../protocol/solana/address";
import { solText } from "../../../protocol/solana/money";
import { durationText } from "../../../protocol/text/duration";
import { boundText, FIGURES } from "../../../protocol/trading/line/conditions";
import type { RuleLine } from "../../../protocol/trading/line/rule";
import type { RuleTrigger } from "../../../protocol/trading/line/rule-trigger";
import { isAtMarketCap, LEVEL_NAMES, levelsOf } from "../../../protocol/trading/levels";
import type { ExitLevels } from "../../../protocol/trading/strategy";

const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });
const allOf = new Intl.ListFormat("en-GB", { type: "conjunction" });

const PICKED = {
  ca: ["a coin's address in their own text", "that coin"],
  ticker: ["a $TICKER in their own text", "the leading coin with that ticker"],
  coin: ["", "the leading coin that is linked to the post"],
} as const;

/** What it waits for, and which coin it then buys. */
function triggerText(trigger: RuleTrigger): [event: string, coin: string] {
  const where =
    "launchpads" in trigger && trigger.launchpads.length > 0 ? ` on ${anyOf.format(trigger.launchpads)}` : "";
  switch (trigger.on) {
    case "posts": {
      const who = [
        ...trigger.handles.map(({ text }) => `@${text}`),
        ...trigger.tiers.map((tier) => `an author in tier ${tier}`),
      ];
      const [named, coin] = PICKED[trigger.pick];
      const what = [...trigger.phrases.map((phrase) => `"${phrase}"`), ...(named ? [named] : [])];
      return [`${anyOf.format(who)} posts ${allOf.format(what)}`.trim(), coin];
    }
    case "post":
      return ["a coin is linked to this post", "the first one that passes your token filters"];
    case "launch":
      return [`any coin launches${where}`, "it"];
    case "dev":
      return [`${shortAddress(trigger.address)} launches a coin`, "it"];
    case "migrate": {
      const { coin } = trigger;
      const which =
        coin === undefined
          ? "any coin"
          : isAddress(coin)
            ? shortAddress(coin)
            : `any coin with the ticker ${coin.toUpperCase()}`;
      return [`${which}${where} migrates to its pool`, "it"];
    }
    case "wallet":
      return [`${isAddress(trigger.name) ? shortAddress(trigger.name) : trigger.name} buys a coin`, "it"];
  }
}

/** The levels that an order line can give. */
export function levelsText(exits: ExitLevels): string {
  const texts = levelsOf(exits).map(({ id, trigger, sellPercent }) => {
    const sign = id === "sl" || id === "trailing" ? "−" : "+";
    const place = isAtMarketCap(id) ? `a market cap of ${FIGURES.mc.show(trigger)}` : `${sign}${trigger}%`;
    const level =
      id === "post_deleted" ? "a sale if the post is deleted" : `${LEVEL_NAMES[id].toLowerCase()} at ${place}`;
    return `${level}${sellPercent < 100 ? `, for ${sellPercent}%` : ""}`;
  });
  return texts.join("; ");
}

interface Spending {
  amount: bigint;
  slippagePercent: number;
  /** Such as "stop loss −25%", or the name of a strategy. Undefined if nothing guards its buys. */
  exits: string | undefined;
}

/** The rule in plain words. */
export function describeRule(
  { trigger, conditions, max, seconds, mirror }: RuleLine,
  { amount, slippagePercent, exits }: Spending,
): string {
  const [event, coin] = triggerText(trigger);
  const tests = conditions.map((condition) => `its ${FIGURES[condition.figure].name} is ${boundText(condition)}`);
  const sentences = [
    `When ${event}, buy ${solText(amount)} of ${coin}${tests.length > 0 ? `, if ${allOf.format(tests)}` : ""}`,
    mirror && "When that wallet sells a share of it, sell the same share, for as long as the position is open",
    `Slippage is ${slippagePercent}%`,
    exits ? `Exits: ${exits}` : "No stop guards what it buys",
    `It buys ${max === 1 ? "once" : `at most ${max} coins`}, within ${durationText(seconds)}`,
  ];
  return sentences.flatMap((sentence) => (sentence ? `${sentence}.` : [])).join(" ");
}
