type KeyPress = Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey"> &
  Partial<Pick<KeyboardEvent, "getModifierState">>;

const NOT_A_STROKE = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified|)$/;
const IME_KEY_CODE = 229;
/** What a US keyboard prints, without and with Shift, where other scripts have letters. */
const PUNCTUATION: Partial<Record<string, string>> = {
  BracketLeft: "[{",
  BracketRight: "]}",
  Semicolon: ";:",
  Quote: "'\"",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  Backquote: "`~",
};

const isForeignLetter = (key: string): boolean => /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);

export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari's Enter that ends a composition has no other mark
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/**
 * Names a key press the same way on every keyboard layout. A Latin letter or a symbol is what it prints. A digit is
 * its place, since some layouts need Shift for it; so is a letter of another script. Caps Lock changes nothing.
 */
export function strokeOf(press: KeyPress): string | null {
  // A browser that fills in a form sends key events with no key.
  const { key = "", code, shiftKey, ctrlKey, metaKey, altKey } = press as Partial<KeyPress>;
  if (NOT_A_STROKE.test(key)) return null;
  const held = `${ctrlKey || metaKey ? "mod+" : ""}${altKey ? "alt+" : ""}`;
  const shifted = (name: string): string => `${held}${shiftKey ? "shift+" : ""}${name}`;
  const place = /^(?:Key([A-Z])|Digit(\d))$/.exec(code ?? "");

  // Windows reports AltGr as Ctrl and Alt together. What it prints is never the digit or letter beneath.
  const altGr = altKey ? ctrlKey : press.getModifierState?.("AltGraph");
  if (altGr && /^[^a-z\d ]$/iu.test(key)) return key.toLowerCase();
  if (key === "/" || key === "?" || /^\d$/.test(key)) return `${held}${key}`;
  if (place?.[2]) return shifted(place[2]);
  if (/^[a-z]$/i.test(key)) return shifted(key.toLowerCase());
  if (place?.[1] && (altKey || isForeignLetter(key))) return shifted(place[1].toLowerCase());
  if (key === " ") return shifted("space");
  const symbol = isForeignLetter(key) ? PUNCTUATION[code ?? ""]?.[shiftKey ? 1 : 0] : undefined;
  return key.length > 1 ? shifted(key.toLowerCase()) : `${held}${symbol ?? key.toLowerCase()}`;
}
