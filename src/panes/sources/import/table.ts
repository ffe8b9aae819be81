import { isBlank, readCell, tidyCell, unwrapped } from "./cell";
import { type Heading, isPlainHeading, readHeading } from "./headings";
import type { Rows } from "./rows";

export interface Line {
  /** As the user's editor or spreadsheet counts. */
  number: number;
  cells: string[];
}

export interface Column {
  index: number;
  /** Its heading, or else its letter and first value. */
  label: string;
  heading?: Heading;
  values: string[];
  /** The shares of its values that read as an account, and that are marked as one. */
  readable: number;
  marked: number;
}

export interface Table {
  titles: Line[];
  header?: Line;
  body: Line[];
  columns: Column[];
}

const MOST_TITLE_LINES = 20;
const SAMPLE_LINES = 200;
const MOST_COLUMNS = 100;
/** A comment, or the fence round a block that was copied from a chat. */
const REMARK = /^(?:(?:#+|\/\/) |```\w*$)/;

export const filled = ({ cells }: Line): string[] => cells.filter((cell) => !isBlank(cell));
const isMarked = (cell: string): boolean => readCell(cell).value?.some(({ marked }) => marked) ?? false;
const isAccount = (cell: string): boolean => readCell(cell).value !== undefined && !isPlainHeading(cell);
const isNumber = (cell: string): boolean => /^[\d.,]+$/.test(cell);
const isCapitalised = (cell: string): boolean => !/^\p{Ll}/u.test(cell);
export const shareOf = (values: string[], test: (value: string) => boolean): number =>
  values.filter(test).length / (values.length || 1);

/**
 * Whether a cell comes again further down, as "kol" does in a column of categories. A repeat of the whole line does not
 * count, since two exports may have been joined.
 */
const recursBelow = ({ cells }: Line, below: Line[]): boolean =>
  cells.some(
    (cell, at) =>
      readHeading(cell)?.rank && below.some((line) => line.cells[at] === cell && line.cells.join() !== cells.join()),
  );

function looksLikeHeader(line: Line, below: Line[]): boolean {
  const cells = filled(line).map(unwrapped);
  if (cells.some(isMarked)) return false;
  const plain = cells.filter(isPlainHeading);
  const rank = Math.max(0, ...plain.map((cell) => readHeading(cell)?.rank ?? 0));
  if (plain.length < cells.length && recursBelow(line, below)) return false;
  return (
    rank >= 2 ||
    plain.length > cells.length / 2 ||
    (rank > 0 && (plain.length * 2 === cells.length || cells.every(isCapitalised)))
  );
}

/** Recognises a header in unknown words by its place above a column of marked accounts or of numbers. */
function standsOut(line: Line, below: Line[]): boolean {
  const cells = filled(line);
  if (cells.length < 2 || below.length < 2 || cells.some((cell) => isMarked(cell) || isNumber(cell))) return false;
  const columnsOf = (test: (cell: string) => boolean): boolean[] =>
    line.cells.map((cell, at) => !isBlank(cell) && below.every((other) => test(other.cells[at] ?? "")));
  const marked = columnsOf(isMarked);
  return (marked.includes(true) && marked.includes(false)) || columnsOf(isNumber).includes(true);
}

/** The widest line that looks like a header and has only titles above it. */
function placeOfHeader(lines: Line[]): number {
  let found = -1;
  let width = 0;
  let widestData = 0;
  for (const [at, line] of lines.slice(0, Math.min(MOST_TITLE_LINES, lines.length - 1)).entries()) {
    const cells = filled(line);
    const below = lines.slice(at + 1, at + SAMPLE_LINES);
    const isHeader = looksLikeHeader(line, below) || (found < 0 && standsOut(line, below));
    if (isHeader && cells.length > Math.max(width, widestData)) [found, width] = [at, cells.length];
    else if (cells.some(isAccount) || (found >= 0 && width > 1)) widestData = Math.max(widestData, cells.length);
    if (width > 1 || (cells.some(isMarked) && cells.every(isAccount))) break;
  }
  return found;
}

const letterOf = (index: number): string =>
  (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

function columnAt(index: number, header: Line | undefined, sample: Line[]): Column {
  const values = sample.map(({ cells }) => cells[index] ?? "").filter((cell) => !isBlank(cell));
  const title = header?.cells[index] ?? "";
  return {
    index,
    label: (title || `${letterOf(index)}: ${values[0] ?? ""}`).slice(0, 40),
    heading: readHeading(unwrapped(title)),
    values,
    readable: shareOf(values, (value) => readCell(value).value !== undefined),
    marked: shareOf(values, isMarked),
  };
}

/** Finds the titles, the header and the columns, if there are any. */
export function tableOf(rows: Rows): Table {
  const lines = rows
    .map((cells, at) => ({ number: at + 1, cells: cells.map(tidyCell) }))
    .filter((line) => filled(line).length > 0 && !REMARK.test(line.cells[0] ?? ""));
  const place = placeOfHeader(lines);
  const header = lines[place];
  const body = lines.slice(place + 1);
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const columns = Array.from({ length: Math.min(width, MOST_COLUMNS) }, (_, index) => {
    const sample = body.filter(({ cells }) => cells[index]).slice(0, SAMPLE_LINES);
    return columnAt(index, header, sample);
  });
  return {
    titles: lines.slice(0, Math.max(0, place)),
    header,
    body,
    columns: columns.filter(({ values }) => values.length > 0),
  };
}
