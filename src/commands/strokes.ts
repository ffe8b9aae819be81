type KeyPress = Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

const NOT_A_STROKE = new Set([
  "Shift",
  "Control",
  "Alt",
  "AltGraph",
  "Meta",
  "CapsLock",
  "Dead",
  "Process",
  "Unidentified",
]);
const isForeignLetter = (key: string): boolean => /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);

/**
 * Names a key press the same way on every keyboard layout. A Latin letter or a symbol is what it prints. A digit is
 * its place, since some layouts need Shift for it; so is a letter of another script. Caps Lock changes nothing.
 */
export function strokeOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }: KeyPress): string | null {
  if (NOT_A_STROKE.has(key)) return null;
  const held = `${ctrlKey || metaKey ? "mod+" : ""}${altKey ? "alt+" : ""}`;
  const shifted = (name: string): string => `${held}${shiftKey ? "shift+" : ""}${name}`;
  const place = /^(?:Key([A-Z])|Digit(\d))$/.exec(code);

  // AltGr reports itself as Ctrl and Alt together.
  if (key === "/" || key === "?") return ctrlKey && altKey ? key : `${held}${key}`;
  if (/^\d$/.test(key)) return `${held}${key}`;
  if (place?.[2]) return shifted(place[2]);
  if (/^[a-z]$/i.test(key)) return shifted(key.toLowerCase());
  if (place?.[1] && (altKey || isForeignLetter(key))) return shifted(place[1].toLowerCase());
  if (key === " ") return shifted("space");
  return key.length > 1 ? shifted(key.toLowerCase()) : `${held}${key}`;
}
