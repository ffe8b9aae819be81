import { fold } from "../../text/fold";
import { isAtMarketCap, type LevelId, type TAKE_PROFITS } from "../levels";
import { exitLevelsSchema, type Level } from "../strategy";
import { readPercent, type Typed } from "../typed";
import { checkPercent, readMarketCap, readPercentAs } from "./values";

export type Trigger = Pick<Level, "id" | "trigger">;

const { shape } = exitLevelsSchema;
const MARKET_CAP = /^\$|(\d\s*[kmb]|\$|usd)$/;
const MULTIPLE = /^[x×] ?([\d.,]+)$|^([\d.,]+)\s*[x×]$/;
const ENTRY = /^(?:entry|breakeven|be)(?: ?\+(.*))?$/;

const at = (id: LevelId, read: Typed<number>): Typed<Trigger> =>
  read.error === undefined ? { value: { id, trigger: read.value } } : { error: read.error };

/** The change from entry that "2x" stands for, in percent. Undefined if the text is no multiple. */
export function readMultiple(text: string): Typed<number> | undefined {
  const [, after, before] = MULTIPLE.exec(text) ?? [];
  const digits = after ?? before;
  if (digits === undefined) return undefined;
  const read = readPercent(digits);
  return read.error === undefined ? { value: Number(((read.value - 1) * 100).toFixed(7)) } : read;
}

/** "20" or "-20" below entry, "entry", "+20" or "1.2x" above it, or "8k". With `plusIsFall`, "+20" is a fall too. */
export function readStop(typed: string, { plusIsFall = false } = {}): Typed<Trigger> {
  const text = fold(typed);
  const gain = (percent: string): Typed<Trigger> =>
    at("sl_gain", readPercentAs("A stop above entry", shape.sl_gain_trigger_percentage, percent));
  const entry = ENTRY.exec(text);
  if (entry) return gain(entry[1] ?? "0");
  if (MARKET_CAP.test(text)) return at("sl_cap", readMarketCap(text));
  if (text.startsWith("+") && !plusIsFall) return gain(text.slice(1));
  const multiple = readMultiple(text);
  if (multiple?.error !== undefined) return { error: multiple.error };
  if (multiple && multiple.value >= 0)
    return at("sl_gain", checkPercent("A stop above entry", shape.sl_gain_trigger_percentage, multiple.value));
  if (multiple) return at("sl", checkPercent("A stop", shape.sl_trigger_percentage, -multiple.value));
  const fall = at("sl", readPercentAs("A stop", shape.sl_trigger_percentage, text, true));
  return fall.error && /^\d{4,}$/.test(text) ? { error: `${fall.error} For a market cap, write $${text}.` } : fall;
}

/** "100" above entry, "2x", or "100k". */
export function readTakeProfit(slot: (typeof TAKE_PROFITS)[number], typed: string): Typed<Trigger> {
  const text = fold(typed);
  if (MARKET_CAP.test(text)) return at(`${slot}_cap`, readMarketCap(text));
  const multiple = readMultiple(text);
  if (!multiple) return at(slot, readPercentAs("A take-profit", shape.tp1_trigger_percentage, text));
  if (multiple.error !== undefined) return { error: multiple.error };
  if (multiple.value <= 0) return { error: "A take-profit must be above 1x, which is the entry." };
  return at(slot, checkPercent("A take-profit", shape.tp1_trigger_percentage, multiple.value));
}

export const readTrail = (text: string): Typed<Trigger> =>
  at("trailing", readPercentAs("A trailing stop", shape.trailing_trigger_percentage, text, true));

/** A stop's or a take-profit's trigger, as the readers above take it. */
export function triggerWord({ id, trigger }: Trigger): string {
  if (id === "sl_gain") return trigger === 0 ? "entry" : `+${trigger}`;
  return isAtMarketCap(id) ? `$${trigger.toLocaleString("en-US", { maximumFractionDigits: 20 })}` : String(trigger);
}
