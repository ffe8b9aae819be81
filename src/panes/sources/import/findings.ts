import type { AccountName } from "../../../../protocol/posts/sources";
import { isCapitalised, type Named, readCell, unwrapped } from "./cell";
import { type Column, filled, isBlank, isHeading, type Line, type Table } from "./table";

/** An account that was read, or a piece of text that was passed over, and why. */
export type Finding = { line: number; text: string } & (
  { account: AccountName; skipped?: undefined } | { account?: undefined; skipped: string }
);
type Reading = Finding & { account?: Named };

const IF_A_HANDLE = "If it is a handle, put @ before it";

const skip = ({ line, text }: Reading, skipped: string): Reading => ({ line, text, skipped });
const isBare = ({ account }: Reading): boolean => account?.marked === false;

function doubtAbout({ network, handle }: Named, column?: Column): string | undefined {
  if (isHeading(handle)) return `A heading. ${IF_A_HANDLE}`;
  if (network === (column?.network ?? "x")) return undefined;
  if (network === "x") return "A Bluesky handle needs its domain, such as .bsky.social";
  return column?.network ? "Not an X handle" : `A site or a file. ${IF_A_HANDLE}`;
}

/** Once a note or a sentence has begun, its commas no longer separate handles. */
function readCells(line: number, cells: string[], column?: Column): Reading[] {
  const pieces = cells.flatMap((cell) => cell.split(/[,;|\t\n]/)).map((piece) => piece.trim());
  let inProse = false;
  return pieces.flatMap((text) => {
    if (isBlank(unwrapped(text))) return [];
    const { value, error } = readCell(text);
    const followsProse = inProse;
    inProse ||= unwrapped(text).split(/\s+/).length > (value?.length ?? 0) + 1;
    if (!value) return { line, text, skipped: error };
    return value.map((account): Reading => {
      const doubt = followsProse ? `Part of a note. ${IF_A_HANDLE}` : doubtAbout(account, column);
      return account.marked || !doubt ? { line, text, account } : { line, text, skipped: doubt };
    });
  });
}

/** A row is one person: a later column adds only an account on a network that the earlier ones left out. */
function readRow(line: Line, columns: Column[]): Reading[] {
  const kept: Reading[] = [];
  for (const column of columns) {
    const known = new Set(kept.map(({ account }) => account?.network));
    const readings = readCells(line.number, [line.cells[column.index] ?? ""], column);
    kept.push(...readings.filter(({ account }) => !account || !known.has(account.network)));
  }
  return kept.length > 0
    ? kept
    : [{ line: line.number, text: filled(line).join(", "), skipped: "No account in this row" }];
}

/** With no heading to vouch for it, "Traders" over a block of handles, or "Ada" among @handles, is not an account. */
function withoutNames(readings: Reading[], body: Line[]): Reading[] {
  const accounts = readings.filter(({ account }) => account);
  const isName = (reading: Reading): boolean => isBare(reading) && isCapitalised(unwrapped(reading.text));
  if (accounts.every(isName)) return readings;
  const amongMarked = accounts.every((reading) => !isBare(reading) || isName(reading));
  const blockStarts = new Set(
    body.filter(({ number }, at) => body[at - 1]?.number !== number - 1).map(({ number }) => number),
  );
  return readings.map((reading, at) => {
    const next = readings[at + 1]?.line;
    const heads =
      blockStarts.has(reading.line) && readings[at - 1]?.line !== reading.line && (next ?? 0) > reading.line;
    return isName(reading) && (amongMarked || heads) ? skip(reading, `A name or a heading. ${IF_A_HANDLE}`) : reading;
  });
}

export function findAccounts({ titles, header, body }: Table, reach: Table["reach"]): Finding[] {
  if (reach.length === 0) return [];
  const above = titles.map((line) => ({
    line: line.number,
    text: filled(line).join(", "),
    skipped: "Above the header",
  }));
  const readings = body.flatMap((line) =>
    reach === "every cell" ? readCells(line.number, line.cells) : readRow(line, reach),
  );
  return [...above, ...(header && reach !== "every cell" ? readings : withoutNames(readings, body))];
}
