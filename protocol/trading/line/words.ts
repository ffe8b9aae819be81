export interface Word {
  text: string;
  start: number;
  end: number;
}

/** What is wrong with a line, and where. A word with no text marks the place of one that is missing. */
export interface Fault {
  message: string;
  word: Word;
}

/** A unit that stands apart belongs to its number: "0.5 SOL", "50 %", "at 30 k". */
const WORD = /[-+−–]?(?:[\d.,]+:)?[\d.,]+\s+(?:sol|%)(?!\S)|(?<=\bat\s+)\$?[\d.,]+\s+[kmb](?!\S)|\S+/;
/** Words that stand apart and belong together, though a part of each could also be a ticker or an amount. */
const PHRASES = {
  /** "w1, 3" and "all wallets". */
  wallets: /w\d+(?:(?:\s*,\s*|\s+[-–]\s+|[-–])w?\d+)+(?!\S)|all\s+wallets(?!\S)/,
  /** "tp 2 x" and "sl 8 k". */
  levels: /(?<=\b(?:sl|tp)\s+)\$?[\d.,]+\s+[kmx×](?::\S+)?(?!\S)/,
};

export function wordsOf(line: string, phrases: (keyof typeof PHRASES)[] = ["wallets", "levels"]): Word[] {
  const pattern = new RegExp(
    [...phrases.map((name) => PHRASES[name]), WORD].map(({ source }) => source).join("|"),
    "gi",
  );
  return [...line.matchAll(pattern)].map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}

export const endOf = (line: string): Word => ({ text: "", start: line.length, end: line.length });

/** The word being typed, which is empty after a space. */
export function lastWordOf(line: string): Word {
  const last = wordsOf(line).at(-1);
  return last?.end === line.length ? last : endOf(line);
}

/** Leaves a space after the new word, ready for the next. */
export function replaceWord(line: string, { start, end }: Word, text: string): string {
  return `${line.slice(0, start)}${text} ${line.slice(end).trimStart()}`;
}
