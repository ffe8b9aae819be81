import type { Network } from "../../../../protocol/posts/sources";
import { tidy } from "../../../../protocol/text/fold";
import { wordsIn } from "../../../../protocol/text/marks";
import { isCapitalised, readCell, unwrapped } from "./cell";
import type { Sheet } from "./file";

export interface Line {
  /** As the user's editor or spreadsheet counts. */
  number: number;
  cells: string[];
}

export interface Column {
  index: number;
  /** Its heading, or else its number and first value. */
  label: string;
  /** The network that its heading names. */
  network?: Network;
}

export interface Table {
  name: string;
  titles: Line[];
  header?: Line;
  body: Line[];
  columns: Column[];
  /** The columns that plainly hold accounts. With none, the user must say which. */
  reach: Column[] | "every cell";
}

const MOST_TITLE_LINES = 20;
const SAMPLE_LINES = 200;
const MOST_COLUMNS = 100;
const BLANK = /^(?:[-–—:=_?.*[\]\s]*|#?n\/a|none|null|nan|tbd|unknown)$/i;
/** A comment, or the fence round a block that was copied from a chat. */
const REMARK = /^(?:(?:#+|\/\/) |```\w*$)/;

// A heading is compared without its spaces, its case and any remark in brackets.
const OF_HANDLES =
  /^(?=.)(?:x|twitter|xtwitter|twitterx|bluesky|bsky)?(?:handle|username|benutzername|screenname|did|account|url|link|)s?$/;
/** Headings over what may as well be names, or any link. */
const VAGUE = /^(?:account|user|profile|url|link|trader|caller|kol|influencer|watchlist)s?$/;
const OF_OTHERS =
  /^(?:(?:display|full)?name|note|follower|telegram|discord|instagram|tiktok|email|referredby|total)s?$/;

const headingOf = (cell: string): string => (/@\w/.test(cell) ? "" : wordsIn(cell.replace(/\s\(.*/, "")).join(""));
const namesHandles = (cell: string): boolean => OF_HANDLES.test(headingOf(cell)) && !VAGUE.test(headingOf(cell));
export const isHeading = (cell: string): boolean =>
  [OF_HANDLES, VAGUE, OF_OTHERS].some((kind) => kind.test(headingOf(cell)));

export const isBlank = (cell: string): boolean => BLANK.test(cell);
export const filled = ({ cells }: Line): string[] => cells.filter((cell) => !isBlank(cell));
const isMarked = (cell: string): boolean => readCell(cell).value?.some(({ marked }) => marked) ?? false;
const isBareHandle = (cell: string): boolean => readCell(cell).value !== undefined && !isCapitalised(unwrapped(cell));
const mostOf = <Item>(items: Item[], test: (item: Item) => boolean): boolean =>
  items.filter(test).length > items.length / 2;

function networkOf(title: string): Network | undefined {
  const heading = namesHandles(title) ? headingOf(title) : "";
  if (/^(?:x|twitter)/.test(heading)) return "x";
  return /^(?:bluesky|bsky|did)/.test(heading) ? "bluesky" : undefined;
}

function isHeader(line: Line): boolean {
  const cells = filled(line);
  if (cells.some(isMarked)) return false;
  const isKnown = mostOf(cells, isHeading) || (cells.some(isHeading) && cells.every(isCapitalised));
  return isKnown || cells.some(namesHandles);
}

/** Only titles can stand above the header, and they are narrower than it. */
function placeOfHeader(lines: Line[], isWide: boolean): number {
  const top = lines.slice(0, MOST_TITLE_LINES);
  if (!isWide) return top[0] && top[1] && top[0].cells.length === 1 && isHeader(top[0]) ? 0 : -1;
  const widths = top.map((line) => filled(line).length);
  return top.findIndex((line, at) => filled(line).length > Math.max(1, ...widths.slice(0, at)) && isHeader(line));
}

function reachOf(columns: Column[], header: Line | undefined, sample: Line[]): Table["reach"] {
  const valuesOf = ({ index }: Column): string[] =>
    sample.map(({ cells }) => cells[index] ?? "").filter((one) => !isBlank(one));
  const titleOf = ({ index }: Column): string => header?.cells[index] ?? "";
  const marked = columns.filter((one) => mostOf(valuesOf(one), isMarked) && !OF_OTHERS.test(headingOf(titleOf(one))));
  // Names and numbers are not handles, and neither is a column that repeats itself, as categories do.
  const plain = columns.filter((column) => {
    const values = valuesOf(column);
    return mostOf(values, isBareHandle) && new Set(values).size > values.length * 0.75;
  });
  if (!header) {
    const likely = marked.length > 0 ? marked : plain;
    if (likely.length === columns.length) return "every cell";
    return likely === marked || likely.length === 1 ? likely : [];
  }
  const isVague = (column: Column): boolean => VAGUE.test(headingOf(titleOf(column)));
  const headed = columns.filter((column) => namesHandles(titleOf(column)));
  if (headed.length > 0) return [...headed, ...marked.filter(isVague)];
  // A lone column has nothing else to hold.
  const vague = (columns.length === 1 ? columns : plain).find(isVague);
  return vague ? [vague] : marked;
}

function tableOf({ name, rows }: Sheet): Table {
  const lines = rows
    .map((cells, at) => ({ number: at + 1, cells: cells.map((cell) => tidy(cell.replace(/[^\P{Cc}\t\n]/gu, ""))) }))
    .filter((line) => filled(line).length > 0 && !REMARK.test(line.cells[0] ?? ""));
  const isWide = lines.some((line) => filled(line).length > 1);
  const place = placeOfHeader(lines, isWide);
  const header = lines[place];
  const body = lines.slice(place + 1).filter(({ cells }) => cells.join() !== header?.cells.join());
  const sample = body.slice(0, SAMPLE_LINES);
  const width = Math.min(MOST_COLUMNS, Math.max(0, ...sample.map(({ cells }) => cells.length)));
  const columns = Array.from({ length: width }, (_, index): Column[] => {
    const first = body.find(({ cells }) => !isBlank(cells[index] ?? ""))?.cells[index];
    const title = header?.cells[index] ?? "";
    const label = (title || `column ${index + 1}: ${first}`).slice(0, 40);
    return first === undefined ? [] : [{ index, label, network: networkOf(title) }];
  }).flat();
  const wide = sample.filter((line) => filled(line).length > 1);
  const isTable = header !== undefined || (wide.length > 1 && wide.length > sample.length / 2);
  const reach = isTable ? reachOf(columns, header, header ? sample : wide) : "every cell";
  return { name, titles: lines.slice(0, Math.max(0, place)), header, body, columns, reach };
}

/** The sheets that hold anything. Those with a column of accounts come first. */
export function tablesOf(sheets: Sheet[]): Table[] {
  const rankOf = ({ reach }: Table): number => Number(reach !== "every cell" && reach.length > 0);
  const tables = sheets.map(tableOf).filter(({ body }) => body.length > 0);
  return tables.sort((a, b) => rankOf(b) - rankOf(a));
}
