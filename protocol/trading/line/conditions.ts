import type { Figures } from "../../market/token-filters";
import { durationText, readDuration } from "../../text/duration";
import { fold } from "../../text/fold";
import { readPercent, readQuantity, type Typed } from "../typed";
import type { Fault, Word } from "./words";

interface Figure {
  name: string;
  /** A condition that completion offers. */
  example: string;
  most: number;
  read: (text: string) => Typed<number>;
  show: (value: number) => string;
  of: (coin: Figures, now: number) => number | null;
}

const whole = (value: number): string => Math.round(value).toLocaleString("en-US");
const share = (name: string, example: string, of: Figure["of"]): Figure => ({
  name,
  example,
  of,
  most: 100,
  read: (text) => readPercent(text),
  show: (value) => `${value}%`,
});

const figures = {
  mc: {
    name: "market cap",
    example: "mc<60k",
    most: Infinity,
    read: readQuantity,
    show: (usd) => `$${whole(usd)}`,
    of: (coin) => coin.marketCap,
  },
  age: {
    name: "age",
    example: "age<5m",
    most: Infinity,
    read: readDuration,
    show: (seconds) => durationText(Math.floor(seconds)) || "0s",
    of: ({ created_at }, now) => (created_at === null ? null : Math.max(0, now - Date.parse(created_at)) / 1_000),
  },
  holders: {
    name: "number of holders",
    example: "holders>20",
    most: Infinity,
    read: readQuantity,
    show: whole,
    of: (coin) => coin.holders,
  },
  dev: share("developer's share", "dev<5", (coin) => coin.devWalletPercent),
  top10: share("top ten's share", "top10<30", (coin) => coin.top10Percent),
  bundle: share("bundle's share", "bundle<10", (coin) => coin.bundlePercentage),
  sniper: share("snipers' share", "sniper<15", (coin) => coin.sniperPercentage),
} satisfies Record<string, Figure>;

export type FigureName = keyof typeof figures;
/** Every figure that a rule's condition can bound. */
export const FIGURES: Record<FigureName, Figure> = figures;

export interface Condition {
  figure: FigureName;
  is: "<" | "<=" | ">" | ">=";
  bound: number;
  word: Word;
}

const CONDITION = /^([a-z\d]+)\s*([<>]=?|[≤≥])\s*(.*)$/;
const SIGNS: Partial<Record<string, Condition["is"]>> = { "≤": "<=", "≥": ">=" };
const SIGN_NAMES = { "<": "under", "<=": "at most", ">": "over", ">=": "at least" };

const isFigure = (text: string): text is FigureName => Object.hasOwn(FIGURES, text);

/** Undefined if the word compares nothing. */
export function readCondition(word: Word): Typed<Condition> | undefined {
  const [, figure, sign = "", text = ""] = CONDITION.exec(fold(word.text)) ?? [];
  if (figure === undefined) return undefined;
  if (!isFigure(figure)) return { error: `A condition is on one of ${Object.keys(FIGURES).join(", ")}.` };
  if (text === "") return { error: `${figure} needs a bound, such as ${FIGURES[figure].example}.` };
  const { value, error } = FIGURES[figure].read(text);
  return error === undefined
    ? { value: { figure, is: SIGNS[sign] ?? (sign as Condition["is"]), bound: value, word } }
    : { error };
}

export function holds({ is, bound }: Pick<Condition, "is" | "bound">, value: number): boolean {
  return value === bound ? is.endsWith("=") : is.startsWith("<") === value < bound;
}

/** Such as "under $60,000". */
export const boundText = ({ figure, is, bound }: Condition): string =>
  `${SIGN_NAMES[is]} ${FIGURES[figure].show(bound)}`;

/** The first condition that no coin could meet together with those before it. */
export function impossibleIn(conditions: readonly Condition[]): Fault | undefined {
  for (const [at, condition] of conditions.entries()) {
    const { figure, word } = condition;
    const { most, name } = FIGURES[figure];
    const bounds = conditions.slice(0, at + 1).filter((other) => other.figure === figure);
    // If any value meets them all, then one at a bound, at an end of the range or halfway between two of those does.
    const marks = [0, Math.min(most, Number.MAX_SAFE_INTEGER), ...bounds.map(({ bound }) => bound)];
    const trials = marks.flatMap((one) => marks.map((other) => (one + other) / 2));
    const possible = trials
      .filter((value) => value <= most)
      .map((value) => (figure === "holders" ? Math.round(value) : value));
    if (!possible.some((value) => bounds.every((bound) => holds(bound, value))))
      return { message: `No coin's ${name} can be ${bounds.map(boundText).join(" and ")}.`, word };
  }
  return undefined;
}
