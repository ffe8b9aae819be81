import type { Typed } from "../../../protocol/trading/typed";

const MODIFIERS: [name: string, spelling: RegExp][] = [
  ["mod", /^(mod|ctrl|control|cmd|command|meta|⌘)$/],
  ["alt", /^(alt|option|opt|⌥)$/],
  ["shift", /^(shift|⇧)$/],
];
const OTHER_NAMES = new Map([
  ["esc", "escape"],
  ["return", "enter"],
  ["del", "delete"],
  ["spacebar", "space"],
  ...["up", "down", "left", "right"].map((way): [string, string] => [way, `arrow${way}`]),
]);
const NAMED_KEY =
  /^(enter|escape|space|tab|backspace|delete|insert|home|end|page(up|down)|arrow(up|down|left|right)|f\d\d?)$/;
const BROWSERS_OWN = /^((shift\+)?tab|mod\+(shift\+)?(tab|[acnqtvwx]))$/;
const NEEDED = "The browser needs that key.";

function readStroke(text: string): Typed<string> {
  const held = text.split(/\+(?=.)/);
  const written = held.pop() ?? "";
  const key = OTHER_NAMES.get(written) ?? written;
  const unknown = held.find((part) => !MODIFIERS.some(([, spelling]) => spelling.test(part)));
  if (unknown !== undefined) return { error: `"${unknown}" is not Ctrl, Alt or Shift.` };
  if (!NAMED_KEY.test(key) && !/^.$/u.test(key)) return { error: `"${key.slice(0, 24)}" is not a key.` };
  const modifiers = MODIFIERS.filter(([, spelling]) => held.some((part) => spelling.test(part))).map(([name]) => name);
  if (modifiers.includes("shift") && !/^[a-z\d]+$/.test(key))
    return { error: `Write the character that Shift and ${key} print, without "shift".` };
  const stroke = [...modifiers, key].join("+");
  return BROWSERS_OWN.test(stroke) ? { error: NEEDED } : { value: stroke };
}

/** Reads keys as people write them, such as "Ctrl + K" or "g then f", into the form that commands use. */
export function readBinding(text: string): Typed<string> {
  const strokes = text
    .normalize("NFKC")
    .toLowerCase()
    .trim()
    .replace(/(ctrl|control|cmd|command|meta|mod|alt|option|opt|shift|[⌘⌥⇧])\s*[-+]\s*(?=\S)/g, "$1+")
    .split(/\s+then\s+|\s+/)
    .map(readStroke);
  const bad = strokes.find(({ error }) => error !== undefined);
  if (bad) return bad;
  if (strokes.length > 3) return { error: "A sequence has at most three keys." };
  return { value: strokes.map(({ value }) => value).join(" ") };
}

/** Checked only when a key is recorded, so that a stored keymap which has one of these still opens. */
export function whyNotToRecord(binding: string): string | undefined {
  const reloadsOrLeaves =
    /^((mod\+)?(shift\+)?f5|f11|f12|mod\+(shift\+)?r|mod\+l|(mod|alt)\+f4|alt\+arrow(left|right))$/;
  return binding.split(" ").some((stroke) => reloadsOrLeaves.test(stroke)) ? NEEDED : undefined;
}

/** These keys also close dialogs and press buttons, so one press too many would trade. */
export function whyNotForTrading(binding: string): string | undefined {
  return /^(enter|escape|space)( |$)/.test(binding) ? "A trade cannot begin with Enter, Esc or Space." : undefined;
}
