import { fold } from "../../../protocol/text/fold";

export interface Piece {
  text: string;
  isMarked: boolean;
}

/** A character with its accents, or a stretch of white space. */
const UNIT = /\s+|\P{M}\p{M}*|\p{M}+/gu;
/** A letter of a script that puts spaces between its words. */
const IN_WORD = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}])[\p{L}\p{N}]/u;

/** The folded text, and for each of its places the one in the original that it came from. */
function foldInPlace(text: string): { folded: string; origins: number[] } {
  let folded = "";
  const origins: number[] = [];
  for (const { 0: unit, index } of text.matchAll(UNIT)) {
    // A capital sigma has two small forms, and alone it cannot be told which.
    folded += unit.trim() === "" ? " " : fold(unit).replace("ς", "σ");
    while (origins.length < folded.length) origins.push(index);
  }
  return { folded, origins };
}

const joins = (before = "", after = ""): boolean => IN_WORD.test(before) && IN_WORD.test(after);

/** Cuts a text at the whole words that are to stand out. The pieces add up to the text as it was. */
export function highlight(text: string, words: readonly string[]): Piece[] {
  if (words.length === 0) return [{ text, isMarked: false }];
  const { folded, origins } = foldInPlace(text);
  const spans: [start: number, end: number][] = [];
  for (const word of words.map((one) => foldInPlace(one).folded).filter(Boolean)) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      const end = at + word.length;
      if (joins(folded[at - 1], folded[at]) || joins(folded[end - 1], folded[end])) continue;
      spans.push([origins[at] ?? 0, origins[end] ?? text.length]);
    }
  }
  const pieces: Piece[] = [];
  let at = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= at) continue;
    pieces.push({ text: text.slice(at, start), isMarked: false });
    pieces.push({ text: text.slice(Math.max(at, start), end), isMarked: true });
    at = end;
  }
  return [...pieces, { text: text.slice(at), isMarked: false }].filter((piece) => piece.text !== "");
}
