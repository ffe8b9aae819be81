import { type Rows, rowsOfText } from "./rows";

export interface Sheet {
  name: string;
  rows: Rows;
}

/** What a file should list, such as "handles", and how its text becomes rows. */
export interface Reading {
  what: string;
  rowsOf: (text: string) => Rows;
}

export const OF_HANDLES: Reading = { what: "handles", rowsOf: rowsOfText };

const MOST_MEGABYTES = 5;
const UNREADABLE: [start: string, kind: string][] = [
  ["\xD0\xCF\x11\xE0", "an old .xls workbook, or one with a password"],
  ["window.YTD.", "from X's archive, which has account numbers and no handles"],
  ["%PDF", "a PDF"],
  ["{\\rtf", "rich text"],
];

const startsWith = (bytes: Uint8Array, start: string): boolean =>
  String.fromCharCode(...bytes.subarray(0, start.length)) === start;

async function readWorkbook(content: ArrayBuffer, name: string, saveAs: string): Promise<Sheet[]> {
  // The library's browser build starts workers from blobs, which the content security policy forbids.
  const { default: readXlsxFile } = await import("read-excel-file/universal");
  const sheets = await readXlsxFile(content, { parseNumber: (digits) => digits }).catch((cause: unknown) => {
    throw new Error(`${name} is not an Excel workbook, or is damaged. ${saveAs}`, { cause });
  });
  const textOf = (cell: unknown): string =>
    typeof cell === "string" ? cell : cell instanceof Date ? cell.toISOString().slice(0, 10) : "";
  return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
}

/** Goes by what is in the file, since its extension often lies. */
export async function readSheets(file: File, { what, rowsOf } = OF_HANDLES): Promise<Sheet[]> {
  const saveAs = `Save the ${what} as .xlsx, .csv or plain text.`;
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB. Save the column of accounts alone.`);
  const content = await file.arrayBuffer();
  const bytes = new Uint8Array(content);
  if (startsWith(bytes, "PK\x03\x04")) return readWorkbook(content, file.name, saveAs);
  const kind = UNREADABLE.find(([start]) => startsWith(bytes, start))?.[1];
  if (kind) throw new Error(`${file.name} is ${kind}. ${saveAs}`);
  const { decodeText } = await import("../../../../protocol/base/decode-text");
  const text = decodeText(bytes);
  // An export may contain a stray NUL. Only a binary file has many control characters.
  const controls = text.match(/[^\P{Cc}\t\r\n]/gu)?.length ?? 0;
  if (controls > 2 + text.length / 50) throw new Error(`${file.name} is not a list or a spreadsheet. ${saveAs}`);
  return [{ name: file.name, rows: rowsOf(text) }];
}
