import { readProfileLink } from "../../../../protocol/posts/handles";
import { type AccountName, isHandleOn } from "../../../../protocol/posts/sources";
import type { Typed } from "../../../../protocol/trading/typed";

export interface Named extends AccountName {
  /** Plainly an account: written with "@", as a link or as a DID. A bare word could be anything. */
  marked: boolean;
}

const BLUESKY_LINK = /^(?:(?:https?:\/\/)?(?:\w+\.)?bsky\.app\/profile\/|at:\/\/)([^/?#]+)/i;
/** The practice net's handles are longer than X allows, so that none can be a real account's. */
const X_LENGTH = /^(?:.{1,15}|practice_.*)$/i;
const LIST_MARK = /^(?:[-*•·–—]\s+|[•·]|\d{1,4}[.)]\s+)/;
/** Quotes and brackets, and the `="…"` and `'` that keep a spreadsheet from taking "@name" for a formula. */
const WRAPPING = /^[\s='"`‘’“”«<([*]+|[\s'"`‘’“”»>)\]*.,!]{1,12}$/g;
const WORD_BREAK = /[\s()<>[\]",;]+/;
const NOTE_MARK = /\s(?:[-–—#]\s|\/\/|\()/;

export const unwrapped = (text: string): string => text.replace(LIST_MARK, "").replace(WRAPPING, "");
/** Written as names and headings are. */
export const isCapitalised = (text: string): boolean => /^\p{Lu}\p{Ll}+$|^\p{Lu}+s?$/u.test(text);

function onX(handle: string, marked: boolean): Typed<Named> {
  if (!/^\w+$/.test(handle)) return { error: "Has characters that no handle has" };
  if (!X_LENGTH.test(handle) || !isHandleOn("x", handle)) return { error: "Longer than X's 15 characters" };
  return { value: { network: "x", handle, marked } };
}

function onBluesky(name: string, marked: boolean): Typed<Named> {
  const handle = name.toLowerCase().replaceAll("%3a", ":").replace(/^@/, "");
  if (/\.(?:eth|sol)$/.test(handle)) return { error: "A wallet name, not a handle" };
  if (!isHandleOn("bluesky", handle)) return { error: "Not a whole Bluesky handle or DID" };
  return { value: { network: "bluesky", handle, marked: marked || handle.endsWith(".bsky.social") } };
}

function readWord(written: string): Typed<Named> {
  const word = /^@|\//.test(written) ? written.replace(/:$/, "") : written;
  const linked = readProfileLink(word);
  if (linked !== undefined) return linked === null ? { error: "This link names no account" } : onX(linked, true);
  const bluesky = BLUESKY_LINK.exec(word)?.[1] ?? /^@?did:.+/i.exec(word)?.[0];
  if (bluesky) return onBluesky(bluesky, true);
  if (/^(?:https?:|www\.)|\.\w+\//i.test(word)) return { error: "Not a link to an X or Bluesky profile" };
  if (word.endsWith(":")) return { error: "A heading" };
  if (/^#[A-Z/\d]+[?!]?$/.test(word)) return { error: "A spreadsheet's error in place of the handle" };
  if (/^[-+$]?\d[\d.,:/-]*(?:e[+-]?\d+|[%km])?$/i.test(word))
    return { error: "A number. If it is a handle, put @ before it" };
  const name = word.replace(/^@/, "");
  if (name.includes("@")) return { error: "An address on another service" };
  return name.includes(".") ? onBluesky(name, name !== word) : onX(name, name !== word);
}

const wordsOf = (text: string): string[] => text.split(WORD_BREAK).map(unwrapped).filter(Boolean);

/** The accounts in one cell: "ada", "ada - a note", "Ada Lane (@ada)", "@ada @bo" or "ada_lane bochen". */
export function readCell(cell: string): Typed<Named[]> {
  const text = unwrapped(cell).replace(/^@\s+/, "@");
  const [lead = "", note = ""] = text.split(NOTE_MARK);
  const noted = readWord(unwrapped(lead)).value;
  const noteIsAccount = readWord(unwrapped(note)).value?.marked;
  if (noted && note !== "" && !noteIsAccount && !isCapitalised(lead)) return { value: [noted] };

  const words = wordsOf(text);
  const readings = words.map(readWord);
  const named = readings.flatMap(({ value }) => value ?? []);
  const marked = named.filter((account) => account.marked);
  if (marked.length > 0) return { value: marked };
  // Names and sentences have no underscores.
  const isRun = words.filter((word) => word.includes("_")).length * 2 >= words.length && !words.some(isCapitalised);
  if (named.length > 0 && named.length === words.length && (words.length === 1 || isRun)) return { value: named };
  const meant = words.length === 1 ? 0 : words.findIndex((word) => /^@|\//.test(word));
  return { error: readings[meant]?.error ?? "A name or a note. Put commas between handles" };
}
