import { obtain } from "../base/obtain";
import { fold, tidy } from "../text/fold";
import type { Typed } from "../trading/typed";
import { readHandles } from "./handles";
import { type Author, authorIn, entryOf, isSameAuthor } from "./tiers";

const MOST_WORD_LENGTH = 60;
const BLUESKY_LINK = /(?:https?:\/\/)?bsky\.app\/profile\/([\w.-]+)[^\s,;]*/gi;

/** Reads handles and links to profiles, or one entry as it is stored. A handle with a dot is on Bluesky. */
export function readAuthors(typed: string): Typed<string[]> {
  const entry = typed.trim().replace(/^(\w+):@?/, (_, network: string) => `${network.toLowerCase()}:`);
  if (authorIn(entry)) return { value: [entry] };
  const { value, error } = readHandles(typed.replace(BLUESKY_LINK, "@$1"));
  if (!value) return { error };
  return { value: value.map((handle) => entryOf({ network: handle.includes(".") ? "bluesky" : "x", handle })) };
}

/** Of two entries for one author, the one with the id stays. */
export function distinctAuthors(entries: readonly string[]): string[] {
  const kept: Author[] = [];
  const alike = new Map<string, Author[]>();
  for (const author of entries.flatMap((entry) => authorIn(entry) ?? [])) {
    const groups = [author.handle.toLowerCase(), author.id].flatMap((key) =>
      key ? [obtain(alike, key, () => [])] : [],
    );
    const twin = groups.flat().find((other) => isSameAuthor(other, author));
    if (twin) twin.id ??= author.id;
    else for (const list of [kept, ...groups]) list.push(author);
  }
  return kept.map(entryOf);
}

/** Words or phrases, split by commas or lines. */
export function readWords(typed: string): Typed<string[]> {
  const words = tidy(typed)
    .split(/[,\r\n]/)
    .map((word) => word.replace(/\s+/g, " ").trim())
    .filter(Boolean);
  const long = words.find((word) => word.length > MOST_WORD_LENGTH);
  return long ? { error: `"${long.slice(0, 24)}…" is longer than ${MOST_WORD_LENGTH} characters.` } : { value: words };
}

/** Keeps the first spelling of each. */
export function distinctWords(words: readonly string[]): string[] {
  const seen = new Set<string>();
  return words.filter((word) => !seen.has(fold(word)) && seen.add(fold(word)));
}
