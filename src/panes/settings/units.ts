import { toSol } from "../../../protocol/solana/money";
import { readPercent, readQuantity, readSol, type Typed } from "../../../protocol/trading/typed";

/** How one kind of number is typed. */
export interface Unit {
  suffix?: string;
  read: (typed: string) => Typed<number>;
}

function readSolNumber(typed: string): Typed<number> {
  const { value, error } = readSol(typed);
  return value === undefined ? { error } : { value: toSol(value) };
}

export const SOL: Unit = { suffix: "SOL", read: readSolNumber };
export const PERCENT: Unit = { suffix: "%", read: (typed) => readPercent(typed) };
export const DOLLARS: Unit = { suffix: "USD", read: readQuantity };
export const MINUTES: Unit = {
  suffix: "mins",
  read: (typed) => readQuantity(typed.replace(/m(in(ute)?s?)?\s*$/i, "")),
};
export const COUNT: Unit = { read: readQuantity };

/** Without grouping or an exponent, so that every unit reads it back. */
export function numberText(number: number | null): string {
  return number?.toLocaleString("en-US", { useGrouping: false, maximumFractionDigits: 9 }) ?? "";
}

/** The entry after an arrow key. One that cannot be read is left unchanged, for the user to fix. */
export function stepped(text: string, { read }: Unit, step: number): string {
  const from = text.trim() === "" ? 0 : read(text).value;
  return from === undefined ? text : numberText(Math.max(0, from + step));
}
