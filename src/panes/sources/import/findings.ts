import type { AccountName } from "../../../../protocol/posts/sources";
import { isBlank, type Named, readCell, unwrapped } from "./cell";
import type { Reach } from "./columns";
import { isPlainHeading } from "./headings";
import { type Column, filled, type Line, type Table } from "./table";

/** An account that was read, or a piece of text that was passed over, and why. */
export type Finding = { line: number; text: string } & (
  { account: AccountName; skipped?: undefined } | { account?: undefined; skipped: string }
);

type Reading = Finding & { account?: Named };

function readingsOf(line: number, text: string, column?: Column): Reading[] {
  const { value, error } = readCell(text);
  if (!value) return [{ line, text, skipped: error }];
  return value.map((account): Reading => {
    if (account.marked) return { line, text, account };
    const skip = (skipped: string): Reading => ({ line, text, skipped });
    if (isPlainHeading(unwrapped(text))) return skip("A heading. If it is a handle, put @ before it");
    const network = column?.heading?.network ?? account.network;
    if (network === account.network) return { line, text, account };
    return skip(network === "x" ? "Not an X handle" : "A Bluesky handle needs its domain, such as .bsky.social");
  });
}

/** "Lane, Ada (@ada)" is one account, but "ada, bo" is two. */
function piecesOf(cell: string, inList: boolean): string[] {
  const pieces = cell.split(/[,;|\t\n]/).map((piece) => piece.trim());
  const isProse = !inList && pieces.some((piece) => /\s/.test(piece));
  return isProse ? [cell] : pieces.filter((piece) => !isBlank(unwrapped(piece)));
}

/** A row is one person: a later column adds only an account on another network, or one that the first left out. */
function readRow(line: Line, columns: Column[]): Reading[] {
  const kept: Reading[] = [];
  for (const [place, column] of columns.entries()) {
    const trusted = place === 0 || (column.heading?.rank ?? 0) >= 2;
    const known = new Set(kept.map(({ account }) => account?.network));
    const readings = piecesOf(line.cells[column.index] ?? "", false).flatMap((piece) =>
      readingsOf(line.number, piece, column),
    );
    kept.push(
      ...readings.filter(({ account }) =>
        account ? !known.has(account.network) && (trusted || account.marked) : trusted,
      ),
    );
  }
  if (kept.length > 0) return kept;
  return [{ line: line.number, text: filled(line).join(", "), skipped: "No account in this row" }];
}

/** Copied from a page of profiles, every @handle comes under a display name, which may well be one word. */
function readList(lines: Line[]): Reading[] {
  const readings = lines.flatMap(({ number, cells }) =>
    cells.flatMap((cell) => piecesOf(cell, true)).flatMap((piece) => readingsOf(number, piece)),
  );
  const before = readings.flatMap(({ account }, at) => (account?.marked ? [readings[at - 1]] : []));
  const isName = (reading?: Reading): boolean => reading !== undefined && !reading.account?.marked;
  if (before.length < 2 || !before.every(isName) || before.every((reading) => reading?.account)) return readings;
  const skipped = "A name, since the handles here have @";
  return readings.map((one) => (one.account?.marked === false ? { line: one.line, text: one.text, skipped } : one));
}

export function findAccounts({ titles, header, body }: Table, reach: Reach): Finding[] {
  if (reach.length === 0) return [];
  const above = titles.map((line) => ({
    line: line.number,
    text: filled(line).join(", "),
    skipped: "Above the header",
  }));
  const lines = body.filter(({ cells }) => cells.join() !== header?.cells.join());
  return [...above, ...(reach === "every cell" ? readList(lines) : lines.flatMap((line) => readRow(line, reach)))];
}
