import { parseArgs } from "node:util";
import { messageOf } from "../../protocol/base/errors";
import { COMMAND } from "../../server/base/command-name";
import { parseTransaction } from "../../server/chain/encoding/transaction";
import { readSaved } from "../../server/posts/saved-output";
import { EventDecoder } from "../../server/venues/decoding";
import { readTextFile } from "../data/text-files";

const FIELDS = [
  "kind",
  "venue",
  "mint",
  "side",
  "trader",
  "tokenAmount",
  "quoteAmount",
  "quoteMint",
  "creator",
  "name",
  "symbol",
  "uri",
];

/** Code fences, left around JSON that was copied from a chat or a README. */
const CODE_FENCE = /^\s*```\w*\n([^]*)```\s*$/;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const place = /at position \d+/.exec(messageOf(error))?.[0];
    const cause = text.trim() === "" ? "It is empty." : `It is not whole JSON${place ? `: it breaks ${place}` : ""}.`;
    throw new Error(cause, { cause: error });
  }
}

function inspectTransaction(text: string): void {
  const json = parseJson(text) as { result?: unknown; error?: { message?: string } } | null;
  if (json?.error) throw new Error(`It is an error from the node: ${json.error.message ?? "no message"}.`);
  const result = json?.result === undefined ? json : json.result;
  if (result === null) throw new Error("Its result is null: the node did not have the transaction.");
  const decoder = new EventDecoder();
  for (const event of decoder.fromTransaction(parseTransaction(result))) {
    const fields = Object.entries(event).filter(([name]) => FIELDS.includes(name));
    fields.sort(([a], [b]) => FIELDS.indexOf(a) - FIELDS.indexOf(b));
    const line = Object.fromEntries(fields.map(([name, value]) => [name, String(value)]));
    console.log(JSON.stringify(event.kind === "migrate" ? { ...line, newPool: event.pool } : line));
  }
  if (decoder.skipped > 0) console.error(`Skipped ${decoder.skipped} damaged event(s).`);
}

function printPosts(json: unknown): void {
  if (Array.isArray(json)) return json.forEach(printPosts);
  const { posts, deletedIds } = readSaved(json, Date.now());
  for (const post of posts) console.log(JSON.stringify(post));
  for (const id of deletedIds) console.error(`The post ${id} was deleted.`);
}

/** Accepts one JSON value per line, or pretty-printed values that span several lines. */
function recordsIn(text: string): { line: number; record: string }[] {
  try {
    JSON.parse(text);
    return [{ line: 1, record: text }];
  } catch {
    const records: { line: number; record: string }[] = [];
    let open: (typeof records)[number] | undefined;
    for (const [index, record] of text.split("\n").entries()) {
      if (open && !/^[[{]/.test(record)) open.record += `\n${record}`;
      else {
        records.push({ line: index + 1, record });
        open = /^[[{]\s*$/.test(record) ? records.at(-1) : undefined;
      }
      if (/^[\]}]/.test(record)) open = undefined;
    }
    return records;
  }
}

function inspectPosts(text: string): void {
  if (text.trim() === "") throw new Error("It is empty.");
  let read = 0;
  for (const { line, record } of recordsIn(text)) {
    if (record.trim() === "") continue;
    try {
      printPosts(parseJson(record));
      read++;
    } catch (error) {
      console.error(`Skipped line ${line}. ${messageOf(error)}`);
    }
  }
  if (read === 0) throw new Error("No line of it could be read.");
}

export function run(args: string[]): void {
  const [kind, path, ...extra] = parseArgs({ args, allowPositionals: true }).positionals;
  const inspect = kind === "tx" ? inspectTransaction : kind === "posts" ? inspectPosts : undefined;
  if (!inspect || path === undefined || extra.length > 0)
    throw new Error(`Use: ${COMMAND} inspect tx FILE, or ${COMMAND} inspect posts FILE.`);
  const text = readTextFile(path).replace(CODE_FENCE, "$1");
  try {
    inspect(text);
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`, { cause: error });
  }
}
