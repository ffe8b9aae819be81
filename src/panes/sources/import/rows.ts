import Papa from "papaparse";

export type Rows = string[][];

/** In order of trust: a comma is the likeliest to be part of a cell. */
const DELIMITERS = ["\t", ";", ",", "|"];
const LINK_FORMULA = /=HYPERLINK\("+([^"\n]+)"+(?:[,;] ?"+[^"\n]*"+)?\)/gi;
const SAMPLE_CHARACTERS = 20_000;

function split(text: string, delimiter: string, strict = true): Rows {
  const tight = text.replace(/([,;|]) +"/g, (all, before: string) => (before === delimiter ? `${before}"` : all));
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
  // A quote that is never closed would swallow every row after it.
  return strict && errors.length > 0 ? text.split("\n").map((line) => line.split(delimiter)) : data;
}

/** How many rows have the commonest number of cells. The library's own guess is misled by a title above the table. */
function evenRows(rows: Rows): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/** Splits pasted or saved text into rows of cells. */
export function rowsOfText(saved: string): Rows {
  const text = saved
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(LINK_FORMULA, "$1");
  const [declaration, declared] = /^"?sep=(.)"?[,;\t]*(?=\n)/i.exec(text) ?? [];
  if (declaration && declared) return split(text.slice(declaration.length), declared);
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const scores = DELIMITERS.map((delimiter) => evenRows(split(sample, delimiter, false)));
  const aligned = (columns: string): string => columns.replace(/(?<=\S) {2,}(?=\S)/g, "\t");
  if (evenRows(split(aligned(sample), "\t", false)) > Math.max(...scores)) return split(aligned(text), "\t");
  return split(text, DELIMITERS[scores.indexOf(Math.max(...scores))] ?? "\t");
}
