import { type AccountName, isHandleOn } from "../../../../protocol/posts/sources";
import type { Typed } from "../../../../protocol/trading/typed";

export interface Named extends AccountName {
  /** Clearly an account: written with "@", as a link or as a DID. A bare word could be anything. */
  marked: boolean;
}

const X_LINK = /^(?:https?:\/\/)?(?:\w+\.)?(?:x|twitter|fxtwitter|vxtwitter|fixupx)\.com(?:\/(?:#!\/)?(.*))?$/i;
const BLUESKY_LINK = /^(?:(?:https?:\/\/)?(?:\w+\.)?bsky\.app\/profile\/|at:\/\/)([^/?#]+)/i;
const X_PAGES = /^(?:i|home|search|hashtag|intent|explore|share|settings|messages|notifications|compose|login|)$/i;
/** Common in display names, and not in the DNS, where a Bluesky handle must be. */
const WALLET_NAME = /\.(?:eth|sol)$/;
const PLACEHOLDER = /^(?:[-–—:=_?.*\s]*|#?n\/a|none|null|nan|tbd|unknown)$/i;
const LIST_MARK = /^(?:[-*•·–—]\s+|[•·]|\d{1,4}[.)]\s+)/;
/** Quotes and brackets, and the `="…"` and `'` that keep a spreadsheet from taking "@name" for a formula. */
const WRAPPING = /^[\s='"`‘’“”«<([{*]+|[\s'"`‘’“”»>)\]}*.,:!]{1,12}$/g;
const WORD_BREAK = /[\s()<>[\]",;]+/;

export const tidyCell = (cell: string): string =>
  cell
    .normalize("NFKC")
    .replace(/\p{Cf}|[^\P{Cc}\t\n]/gu, "")
    .trim();

export const isBlank = (cell: string): boolean => PLACEHOLDER.test(cell);

export const unwrapped = (text: string): string => text.replace(LIST_MARK, "").replace(WRAPPING, "");

function onX(handle: string, marked: boolean): Typed<Named> {
  if (isHandleOn("x", handle)) return { value: { network: "x", handle, marked } };
  return { error: /^\w+$/.test(handle) ? "Longer than X's 15 characters" : "Has characters that no handle has" };
}

function onBluesky(name: string, marked: boolean): Typed<Named> {
  const handle = name.toLowerCase().replaceAll("%3a", ":").replace(/^@/, "");
  if (WALLET_NAME.test(handle)) return { error: "A wallet name, not a handle" };
  if (!isHandleOn("bluesky", handle)) return { error: "Not a whole Bluesky handle or DID" };
  return { value: { network: "bluesky", handle, marked: marked || handle.endsWith(".bsky.social") } };
}

function behindXLink(path: string): Typed<Named> {
  const handle = /^intent\/.*[?&]screen_name=(\w+)/.exec(path)?.[1] ?? path.replace(/^(?:@|%40)|[/?#].*/g, "");
  return X_PAGES.test(handle) ? { error: "This link names no account" } : onX(handle, true);
}

function readWord(word: string): Typed<Named> {
  const xLink = X_LINK.exec(word);
  if (xLink) return behindXLink(xLink[1] ?? "");
  const bluesky = BLUESKY_LINK.exec(word)?.[1] ?? /^@?did:.*/i.exec(word)?.[0];
  if (bluesky) return onBluesky(bluesky, true);
  if (/^(?:https?:|www\.)|\.\w+\//i.test(word)) return { error: "Not a link to an X or Bluesky profile" };
  if (/^#[A-Z/\d]+[?!]?$/.test(word)) return { error: "A spreadsheet's error in place of the handle" };
  if (/^[-+$]?\d[\d.,:/-]*(?:e[+-]?\d+|%)?$/i.test(word))
    return { error: "A number. If it is a handle, put @ before it" };
  const name = word.replace(/^@/, "");
  if (name.includes("@")) return { error: "An address on another service" };
  return name.includes(".") ? onBluesky(name, name !== word) : onX(name, name !== word);
}

/** The accounts in one cell. Among several words only the marked ones count, so "Ada Lane (@ada)" is one account. */
export function readCell(cell: string): Typed<Named[]> {
  const words = unwrapped(cell)
    .replace(/^@\s+/, "@")
    .split(WORD_BREAK)
    .map(unwrapped)
    .filter((word) => word !== "");
  const readings = words.map(readWord);
  const accounts = readings.flatMap(({ value }) => (value && (value.marked || words.length === 1) ? value : []));
  if (accounts.length > 0) return { value: accounts };
  const meant = words.length === 1 ? 0 : words.findIndex((word) => /^@|\//.test(word));
  return { error: readings[meant]?.error ?? "A name or a note. Put commas between handles" };
}
