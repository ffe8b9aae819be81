import { fitsAmount, type Lamports, lamports, SOL_DECIMALS } from "../solana/money";
import { tidy } from "../text/fold";

/** What someone typed, as a value, or else why it is not one. */
export type Typed<Value> = { value: Value; error?: undefined } | { value?: undefined; error: string };

const MULTIPLIER_ZEROS: Partial<Record<string, number>> = { k: 3, m: 6, b: 9 };
/** Digits in threes after a comma, a space or an apostrophe. */
const GROUPED = /^[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*(\.\d+)?$/;

const tidyNumber = (text: string): string => tidy(text).replace(/[−–]/g, "-").replace(/’/g, "'").replace(/\s+/g, " ");

/** A plain decimal with a point or a comma, as its whole and fractional digits. */
function readDecimal(text: string): Typed<[whole: string, fraction: string]> {
  if (text === "") return { error: "Enter a number." };
  if (/^-\s?[\d.,]/.test(text)) return { error: "It cannot be negative." };
  if (/^[\d.,]+e[+-]?\d+$/i.test(text)) return { error: "Write the number out, without an exponent." };
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    return {
      error: `${text} could mean ${text.replace(",", "")} or ${Number(text.replace(",", "."))}. Write it without the comma.`,
    };
  }
  const [, whole = "", fraction = ""] = /^\+?(\d*)(?:[.,](\d*))?$/.exec(text) ?? [];
  return whole + fraction === ""
    ? { error: `"${text.slice(0, 24)}" is not a number.` }
    : { value: [whole || "0", fraction] };
}

export function readSol(typed: string): Typed<Lamports> {
  const { value, error } = readDecimal(tidyNumber(typed).replace(/^◎ ?| ?sol$/i, ""));
  if (!value) return { error };
  const [whole, fraction] = value;
  if (fraction.length > SOL_DECIMALS) return { error: `SOL has at most ${SOL_DECIMALS} decimals.` };
  const amount = BigInt(whole + fraction.padEnd(SOL_DECIMALS, "0"));
  return fitsAmount(amount) ? { value: lamports(amount) } : { error: "That is more SOL than exists." };
}

/** A count or a dollar figure, such as "1,000", "1 000" or "$1.5K". */
export function readQuantity(typed: string): Typed<number> {
  const text = tidyNumber(typed).replace(/^\$ ?| ?(\$|usd)$/i, "");
  const [, digits = text, suffix = ""] = /^(.*\d) ?([kmb])$/i.exec(text) ?? [];
  const { value, error } = readDecimal(GROUPED.test(digits) ? digits.replace(/[, ']/g, "") : digits);
  if (!value) return { error };
  const quantity = Number(`${value.join(".")}0e${MULTIPLIER_ZEROS[suffix.toLowerCase()] ?? 0}`);
  return Number.isFinite(quantity) ? { value: quantity } : { error: "That number is too large." };
}

/** With `unsigned`, "20" and "-20" are the same, as they are for the fall that a stop waits for. */
export function readPercent(typed: string, { unsigned = false } = {}): Typed<number> {
  const text = tidyNumber(typed).replace(/ ?%$/, "");
  const { value, error } = readDecimal(unsigned ? text.replace(/^- ?/, "") : text);
  return value ? { value: Number(`${value.join(".")}0`) } : { error };
}

/** A blank entry means "none". */
export function orBlank<Value>(read: (typed: string) => Typed<Value>): (typed: string) => Typed<Value | null> {
  return (typed) => (typed.trim() === "" ? { value: null } : read(typed));
}
