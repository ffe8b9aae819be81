import { tidy } from "../text/fold";
import type { Typed } from "../trading/typed";

const X_LINK = /^(?:https?:\/\/)?(?:\w+\.)?(?:x|twitter|fxtwitter|vxtwitter|fixupx)\.com(?:\/(?:#!\/)?(.*))?$/i;
/** A handle, alone or before one of a profile's own pages. */
const PROFILE_PATH =
  /^(?:@|%40)?([^/?#]+)(?:\/(?:status(?:es)?|with_replies|media|likes|highlights|articles?|photo|follow\w+|verified_followers)\b|\/?(?:[?#]|$))/i;
/** Paths of x.com that are not anybody's profile. */
const X_PAGE =
  /^(?:i|home|search|hashtag|intent|explore|share|settings|messages|notifications|compose|log(?:in|out)|signup|communities|jobs|tos|privacy)$/i;
/** Wider than X's rule, since other networks allow dots and hyphens. */
const HANDLE = /^\w[\w.-]{0,63}$/;
/**
 * A space separates two entries only if the second clearly starts one, so that a display name is not read as two
 * handles.
 */
const SEPARATOR = /[,;\r\n\t]|\s(?=@|https?:|(?:x|twitter)\.com\/)/i;

export const sameHandle = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Keeps the first spelling of each. */
export function distinctHandles(handles: readonly string[]): string[] {
  const seen = new Set<string>();
  return handles.filter((handle) => !seen.has(handle.toLowerCase()) && seen.add(handle.toLowerCase()));
}

/** The handle in a link to a profile or post on X. Null for any other page of X, and undefined if it is no link to X. */
export function readProfileLink(link: string): string | null | undefined {
  const [isOnX, path = ""] = X_LINK.exec(link) ?? [];
  if (!isOnX) return undefined;
  const handle = /^intent\/.*[?&]screen_name=(\w+)/.exec(path)?.[1] ?? PROFILE_PATH.exec(path)?.[1];
  return handle === undefined || X_PAGE.test(handle) ? null : handle;
}

/** Reads "@Name", "name" or a link to a profile or post, alone or in a list split by commas or lines. */
export function readHandles(typed: string): Typed<string[]> {
  const entries = tidy(typed).split(SEPARATOR);
  const handles: string[] = [];
  for (const entry of entries.map((text) => text.trim()).filter(Boolean)) {
    const linked = readProfileLink(entry);
    const handle = (linked ?? entry).replace(/^@/, "");
    const quoted = `"${entry.slice(0, 40)}"`;
    if (linked === null) return { error: `${quoted} does not name an account.` };
    if (!HANDLE.test(handle))
      return { error: `${quoted} is not a handle. Write it as @name, or paste a profile link.` };
    handles.push(handle);
  }
  return { value: distinctHandles(handles) };
}
