import type { Typed } from "../trading/typed";

const PROFILE_LINK = /^(?:https?:\/\/)?(?:(?:www|mobile|m)\.)?(?:x|twitter)\.com\/([^/?#]*)/i;
/** Paths of x.com that are not anybody's profile. */
const NOT_PROFILES = new Set(["", "i", "home", "search", "hashtag", "intent", "explore"]);
/** Wider than X's rule, since other networks allow dots and hyphens. */
const HANDLE = /^\w[\w.-]{0,63}$/;
/**
 * A space separates two entries only if the second clearly starts one, so that a display name is not read as two
 * handles.
 */
const SEPARATOR = /[,;\r\n\t]|\s(?=@|https?:|(?:x|twitter)\.com\/)/i;
const INVISIBLE = /\p{Cf}/gu;

export const sameHandle = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Keeps the first spelling of each. */
export function distinctHandles(handles: readonly string[]): string[] {
  const seen = new Set<string>();
  return handles.filter((handle) => !seen.has(handle.toLowerCase()) && seen.add(handle.toLowerCase()));
}

/** Reads "@Name", "name" or a link to a profile or post, alone or in a list split by commas or lines. */
export function readHandles(typed: string): Typed<string[]> {
  const entries = typed.normalize("NFKC").replace(INVISIBLE, "").split(SEPARATOR);
  const handles: string[] = [];
  for (const entry of entries.map((text) => text.trim()).filter(Boolean)) {
    const linked = PROFILE_LINK.exec(entry)?.[1];
    const handle = (linked ?? entry).replace(/^@/, "");
    const quoted = `"${entry.slice(0, 40)}"`;
    if (linked !== undefined && NOT_PROFILES.has(linked.toLowerCase()))
      return { error: `${quoted} does not name an account.` };
    if (!HANDLE.test(handle))
      return { error: `${quoted} is not a handle. Write it as @name, or paste a profile link.` };
    handles.push(handle);
  }
  return { value: distinctHandles(handles) };
}
