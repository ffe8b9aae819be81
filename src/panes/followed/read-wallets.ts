import { LONGEST_WALLET_NAME, MOST_FOLLOWED, tidyWalletName } from "../../../protocol/market/followed";
import { readSecretKey } from "../../../protocol/solana/secret-key";
import { addressesIn } from "../../../protocol/text/addresses";
import { tidy } from "../../../protocol/text/fold";
import { mayHoldKey, mistakeIn } from "../../../protocol/text/pasted";
import type { Preview } from "../sources/import/preview";
import { type Rows, rowsOfText } from "../sources/import/rows";

export interface NamedWallet {
  address: string;
  name: string;
}

/** The headings that people and other terminals use, without their spaces and case. */
const OF_ADDRESSES = /^(?:tracked|sol|solana)?(?:wallets?|(?:wallet)?(?:address(?:es)?|addr)|pubkey|publickey|owner)$/;
const OF_NAMES = /^(?:wallet|nick|display)?(?:name|label|alias)$/;
const OF_SECRETS = /private|secret|seed|mnemonic/;
/** A comment, or the fence round a block that was copied from a chat. */
const REMARK_LINE = /^[ \t\uFEFF]*(?:```|\/\/|#).*/gm;
const JSON_START = /^\s*(?:\{|\[\s*[{"])/;
/** What parts a name from its address, and what numbers a list. */
const EDGES = /^(?:\d{1,4}[.)]\s|[\s:=,;|*•#"'`()<>[\]–—-])+|(?:\(\)|[\s:=,;|*"'`(<>[\]–—-]){1,40}$/g;
const NOT_A_NAME = /^(?:[-+$]?[\d.,:/ -]*[%km]?|true|false|null)$/i;
const MAY_BE_KEY = "Could be a private key, so it is not sent";

const headingOf = (cell: string): string => cell.toLowerCase().replace(/\(.*\)|[^a-z]/g, "");
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const cellOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value ?? null));

function rowsOfJson(json: unknown): Rows {
  if (isRecord(json)) {
    if (Object.keys(json).some((key) => OF_ADDRESSES.test(headingOf(key)) && typeof json[key] === "string"))
      return rowsOfJson([json]);
    const list = Object.values(json).find(Array.isArray);
    if (list) return rowsOfJson(list);
    return Object.entries(json).map(([key, value]) => [key, cellOf(isRecord(value) ? value.name : value)]);
  }
  const entries: unknown[] = Array.isArray(json) ? json : [];
  if (!entries.every(isRecord)) return entries.map((entry) => [entry].flat().map(cellOf));
  const keys = [...new Set(entries.flatMap(Object.keys))].slice(0, 100);
  return [keys, ...entries.map((entry) => keys.map((key) => cellOf(entry[key] ?? "")))];
}

/** JSON becomes a table too, with its keys as the header. Throws if it is cut short. */
export function rowsOfWallets(text: string): Rows {
  const json = text.replace(REMARK_LINE, "").trim();
  if (!JSON_START.test(json)) return rowsOfText(text);
  try {
    return rowsOfJson(JSON.parse(json.replace(/,\s*(?=[\]}])/g, "")));
  } catch {
    // The parser's own message quotes the text, which could hold a key.
    throw new Error("This starts as JSON, and is not whole. Copy or export all of it again.");
  }
}

function nameIn(cell: string): string {
  const rest = cell.replace(/\S*\/\S*[A-Za-z\d]{32}\S*|[A-Za-z\d]{32,}/g, "");
  return tidyWalletName(
    tidyWalletName(rest)
      .replace(/\(\s*\)/, "")
      .replace(EDGES, ""),
  );
}

/** Never in the middle of a character. */
const shortened = (name: string): string =>
  name
    .slice(0, LONGEST_WALLET_NAME)
    .replace(/\p{Surrogate}$/u, "")
    .trim();

/** A string says why the row gives none. */
function walletsInRow(cells: string[], header: string[]): NamedWallet[] | string {
  const under = (heading: RegExp): string | undefined => cells[header.findIndex((title) => heading.test(title))];
  const column = header.findIndex((title) => OF_ADDRESSES.test(title) && title !== "wallet");
  const headed = [cells[column], under(OF_ADDRESSES)].find((cell) => addressesIn(cell ?? "").length > 0);
  // "address:name, address:name" is a whole list on one line.
  const pieces = (headed === undefined ? cells : [headed]).flatMap((cell) => cell.split(/[,;]/));
  const found = pieces.flatMap((piece) => addressesIn(piece).map((address) => ({ address, name: nameIn(piece) })));
  const [first] = found;
  if (!first) return cells.map((cell) => mistakeIn(cell)?.split(". ")[0]).find(Boolean) ?? "No Solana address";
  const others = cells.filter((cell) => addressesIn(cell).length === 0).map(nameIn);
  const other = others.find((name) => !NOT_A_NAME.test(name));
  if (found.every(({ address }) => address === first.address)) {
    const given = under(OF_NAMES);
    const own = nameIn(cells.find((cell) => addressesIn(cell).length > 0) ?? "");
    return [{ ...first, name: given === undefined ? own || (other ?? "") : tidyWalletName(given) }];
  }
  return other === undefined ? found : 'Holds several addresses. Head the wallet\'s column "address"';
}

/** Two addresses side by side are as long as a key, so they are left out here, and checked by `isWrappedKey`. */
function mayBeSecret(text: string): boolean {
  const rest = addressesIn(text).reduce((left, address) => left.replaceAll(address, " "), text);
  return mayHoldKey(rest) || /[1-9A-HJ-NP-Za-km-z]{45}/.test(text);
}

/** Each half of a key that has been wrapped can pass for an address. */
const isWrappedKey = (first: string, second: string): boolean =>
  /^\w{86,88}$/.test(first + second) && readSecretKey(first + second).value !== undefined;

/** Sorts rows into what the list would gain, what it has, and what it cannot take. Throws if they list private keys. */
export function previewOfWallets(rows: Rows, present: readonly NamedWallet[]): Preview<NamedWallet> {
  const lines = rows
    .map((cells, at) => ({ line: at + 1, cells: cells.map((cell) => tidy(cell).slice(0, 2_000)) }))
    .filter(({ cells }) => cells.some(Boolean));
  const start = lines.findIndex(({ cells }) => addressesIn(cells.join(" ")).length > 0);
  const titles = lines.slice(0, Math.max(0, start)).map(({ cells }) => cells.map(headingOf));
  if (titles.flat().some((title) => title.length < 24 && OF_SECRETS.test(title) && !/wallet/.test(title)))
    throw new Error("This has a column of private keys, so nothing is read from it. Save the addresses alone.");
  const headerAt = titles.findLastIndex((row) => row.some((title) => OF_ADDRESSES.test(title) || OF_NAMES.test(title)));
  const header = titles[headerAt] ?? [];

  const preview: Preview<NamedWallet> = { added: [], already: [], skipped: [] };
  const firstLines = new Map<string, number>();
  const runs = lines.flatMap(({ cells }) => cells.join(" ").match(/[A-Za-z\d]{20,}/g) ?? []);
  for (const [at, { line, cells }] of lines.entries()) {
    if (at === headerAt) continue;
    const text = cells.filter(Boolean).join(", ");
    const skip = (why: string, shown = text): void => void preview.skipped.push({ line, text: shown, why });
    const holdsKey = [...cells, text].some(mayBeSecret);
    const wallets = holdsKey ? MAY_BE_KEY : walletsInRow(cells, header);
    if (typeof wallets === "string") skip(wallets, holdsKey ? "(hidden)" : text);
    else
      for (const { address, name } of wallets) {
        const known = present.find((wallet) => wallet.address === address);
        const isFull = present.length + preview.added.length >= MOST_FOLLOWED;
        const place = known || isFull ? -1 : runs.indexOf(address);
        if (firstLines.has(address)) skip(`Also on line ${firstLines.get(address)}`);
        else if (known) preview.already.push(known);
        else if (isFull) skip(`The list is full at ${MOST_FOLLOWED}`);
        else if (isWrappedKey(runs[place - 1] ?? "", address) || isWrappedKey(address, runs[place + 1] ?? ""))
          skip(MAY_BE_KEY, "(hidden)");
        else preview.added.push({ address, name: shortened(name) });
        if (!firstLines.has(address)) firstLines.set(address, line);
      }
  }
  return preview;
}
