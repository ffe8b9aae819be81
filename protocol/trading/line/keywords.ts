import { isTakeProfit, levelsOf, TAKE_PROFITS, toExitLevels } from "../levels";
import type { ExitLevels } from "../strategy";
import type { Typed } from "../typed";
import { readStop, readTakeProfit, readTrail, type Trigger } from "./triggers";
import { readFee, readRestingPlace, readSharePercent, readSlippage } from "./values";

/** "exits" is a line of levels alone, for a position that is already open. */
export type LineKind = "buy" | "sell" | "exits";

/** What the keywords of a line can say. */
export interface KeywordClauses {
  exits?: ExitLevels;
  slippage?: number;
  tipSol?: number;
  feeSol?: number;
  /** Makes it a resting order: a market cap, or a change from the present one. */
  restsAt?: { marketCapUsd: number } | { changePercent: number };
  /** Something that may not mean what was meant. */
  caution?: string;
}

interface KeywordEntry {
  meaning: string;
  /** Follows "sl needs". */
  needs: string;
  on: readonly LineKind[];
  /** How often a line may have it. Once, if left out. */
  most?: number;
  /** Completion offers these values, and help lists them. */
  examples: readonly (readonly [value: string, meaning: string])[];
  read: (text: string, line: KeywordClauses & { side: LineKind }) => Typed<KeywordClauses>;
}

const keep = <Value>(read: Typed<Value>, clauses: (value: Value) => KeywordClauses): Typed<KeywordClauses> =>
  read.error === undefined ? { value: clauses(read.value) } : { error: read.error };

/** "25" sells everything at its trigger; "25:50" sells half. */
function readLevel(
  text: string,
  { exits }: KeywordClauses,
  read: (text: string) => Typed<Trigger>,
): Typed<KeywordClauses> {
  const [triggerText = "", shareText = "100", ...rest] = text.normalize("NFKC").split(":");
  if (rest.length > 0 || shareText === "") return { error: "A level is a trigger and a share, such as 100:50." };
  const trigger = read(triggerText);
  if (trigger.error !== undefined) return { error: trigger.error };
  return keep(readSharePercent("The share to sell", shareText), (sellPercent) => ({
    exits: { ...exits, ...toExitLevels([{ ...trigger.value, sellPercent }]) },
  }));
}

const PLUS_ON_A_BUY = "On a buy, a stop with a plus is a fall like any other. Above entry, write sl entry+20.";

const keywords = {
  sl: {
    meaning: "Stop loss",
    needs: "a fall in percent, a market cap or entry, such as sl 25, sl 8k, or sl 25:50 to sell half",
    on: ["buy", "exits"],
    examples: [
      ["15", "Sell everything after a fall of 15%"],
      ["25", "Sell everything after a fall of 25%"],
      ["8k", "Sell everything if the market cap falls to $8K"],
      ["entry", "Sell everything back at entry"],
      ["entry+20", "Sell everything back at 20% above entry"],
    ],
    read(text, line) {
      // Saved buys have always read "+20" as a fall, and a new position could not stand above such a stop anyway.
      const plusIsFall = line.side === "buy";
      const read = readLevel(text, line, (trigger) => readStop(trigger, { plusIsFall }));
      const isPlusFall = plusIsFall && /^\+[\d.,]+ ?%?(:|$)/.test(text);
      return isPlusFall ? keep(read, (clauses) => ({ ...clauses, caution: PLUS_ON_A_BUY })) : read;
    },
  },
  tp: {
    meaning: "Take profit",
    needs: "a rise in percent, a multiple or a market cap, such as tp 2x, tp 100k, or tp 100:50 to sell half",
    on: ["buy", "exits"],
    most: TAKE_PROFITS.length,
    examples: [
      ["100:50", "Sell half after a rise of 100%"],
      ["2x", "Sell everything at twice the entry"],
      ["100k:50", "Sell half at a market cap of $100K"],
    ],
    read(text, line) {
      const taken = levelsOf(line.exits ?? {}).filter(({ id }) => isTakeProfit(id)).length;
      return readLevel(text, line, (trigger) => readTakeProfit(TAKE_PROFITS[taken] ?? "tp5", trigger));
    },
  },
  trail: {
    meaning: "Trailing stop",
    needs: "a fall from the peak in percent, such as trail 20",
    on: ["buy", "exits"],
    examples: [
      ["20", "Sell everything 20% below the peak"],
      ["30:50", "Sell half 30% below the peak"],
    ],
    read: (text, line) => readLevel(text, line, readTrail),
  },
  deleted: {
    meaning: "Sell if the post is deleted",
    needs: "the share to sell if the post is deleted, such as deleted 100",
    on: ["buy", "exits"],
    examples: [
      ["100", "Sell everything if the post is deleted"],
      ["50", "Sell half if the post is deleted"],
    ],
    read: (text, { exits }) =>
      keep(readSharePercent("The share to sell", text), (share) => ({
        exits: { ...exits, post_deleted_sell_percentage: share },
      })),
  },
  slip: {
    meaning: "Slippage for this order",
    needs: "a percentage, such as slip 15",
    on: ["buy", "sell"],
    examples: [5, 15, 30].map((slippage) => [String(slippage), `Accept up to ${slippage}% less`] as const),
    read: (text) => keep(readSlippage(text), (slippage) => ({ slippage })),
  },
  tip: {
    meaning: "Tip, with MEV protection",
    needs: "an amount of SOL, such as tip 0.01",
    on: ["buy", "sell"],
    examples: [
      ["0.01", "Tip Jito 0.01 SOL, with MEV protection"],
      ["0", "No tip, and no MEV protection"],
    ],
    read: (text) => keep(readFee("A tip", text), (tipSol) => ({ tipSol })),
  },
  fee: {
    meaning: "Priority fee",
    needs: "an amount of SOL, such as fee 0.005",
    on: ["buy", "sell"],
    examples: ["0.001", "0.005"].map((sol) => [sol, `Pay a priority fee of ${sol} SOL`] as const),
    read: (text) => keep(readFee("A priority fee", text), (feeSol) => ({ feeSol })),
  },
  at: {
    meaning: "Wait for a market cap",
    needs: "a market cap in dollars or a change from now, such as at 30k or at -30%",
    on: ["buy", "sell"],
    examples: [
      ["30k", "When the market cap reaches $30K"],
      ["-30%", "When the market cap is 30% lower than now"],
      ["+50%", "When the market cap is 50% higher than now"],
    ],
    read: (text) => keep(readRestingPlace(text), (restsAt) => ({ restsAt })),
  },
} satisfies Record<string, KeywordEntry>;

export type Keyword = keyof typeof keywords;
/** Every word that takes a value. Parsing, completion and help all derive from this table. */
export const KEYWORDS: Record<Keyword, KeywordEntry> = keywords;

export const isKeyword = (text: string): text is Keyword => Object.hasOwn(KEYWORDS, text);

export const keywordsOn = (kind: LineKind): Keyword[] =>
  Object.keys(KEYWORDS)
    .filter(isKeyword)
    .filter((keyword) => KEYWORDS[keyword].on.includes(kind));
