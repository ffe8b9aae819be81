import { SOL_DECIMALS, toDecimalText } from "../../../protocol/solana/money";
import { plain } from "../../ui/display/format";

/** Without it, Excel reads the file in the system's code page. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * A spreadsheet runs a cell that starts with = + - or @, even in quotes; an apostrophe in front keeps it text.
 * One that is set to split at semicolons ignores our quotes, so a cell can start after a semicolon too.
 */
export function textCell(raw: string | null): string {
  if (!raw) return "";
  const oneLine = plain(raw).replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
  return `"${oneLine.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'").replaceAll('"', '""')}"`;
}

export function decimalCell(
  amount: string | bigint | null | undefined,
  decimals: number | null = SOL_DECIMALS,
): string {
  return amount === null || amount === undefined || decimals === null ? "" : toDecimalText(BigInt(amount), decimals);
}

/** Each column has its heading, and a function that gives a row's cell. */
export function csvOf<Row>(columns: Record<string, (row: Row) => string | null>, rows: readonly Row[]): string {
  const cells = rows.map((row) => Object.values(columns).map((cell) => cell(row) ?? ""));
  return BYTE_ORDER_MARK + [Object.keys(columns), ...cells].map((line) => `${line.join(",")}\r\n`).join("");
}
