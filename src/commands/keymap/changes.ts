import type { Command } from "../command";
import { type Keymap, lineId, type SavedLine } from "./keymap";

export interface Clash {
  command: Command;
  binding: string;
}

export const keysIn = ({ keys }: Keymap, command: Command): readonly string[] => keys[command.id] ?? command.keys ?? [];

const begins = (whole: string, start: string): boolean => `${whole} `.startsWith(`${start} `);

/** Other commands' keys that equal this one, or where either is a prefix of the other. */
export function clashesOf(keymap: Keymap, all: readonly Command[], command: Command, wanted: string): Clash[] {
  return all
    .filter(({ id, pane }) => id !== command.id && !(pane && command.pane && pane !== command.pane))
    .flatMap((other) => keysIn(keymap, other).map((binding) => ({ command: other, binding })))
    .filter(({ binding }) => begins(binding, wanted) || begins(wanted, binding));
}

/** Default keys that are shared never apply at the same moment, so only the user's changes can conflict. */
export function conflictsOf(keymap: Keymap, all: readonly Command[], command: Command): Clash[] {
  const isDefault = ({ id, keys }: Command, binding: string): boolean =>
    !id.startsWith("line.") && keys?.includes(binding) === true;
  return keysIn(keymap, command).flatMap((own) =>
    clashesOf(keymap, all, command, own).filter(
      (clash) => !(isDefault(command, own) && isDefault(clash.command, clash.binding)),
    ),
  );
}

/** A saved line that is left with no key is deleted. */
export function withKeys(keymap: Keymap, command: Command, bindings: readonly string[]): Keymap {
  const saved = keymap.lines.find((line) => lineId(line) === command.id);
  if (saved) {
    const others = keymap.lines.filter((line) => line !== saved);
    return { ...keymap, lines: [...others, ...bindings.map((key) => ({ ...saved, key }))] };
  }
  const keys = Object.fromEntries(Object.entries(keymap.keys).filter(([id]) => id !== command.id));
  const isDefault = bindings.join("\n") === (command.keys ?? []).join("\n");
  return { ...keymap, keys: isDefault ? keys : { ...keys, [command.id]: [...bindings] } };
}

export const withLine = (keymap: Keymap, line: SavedLine): Keymap => ({ ...keymap, lines: [...keymap.lines, line] });

export function withoutClashes(keymap: Keymap, clashes: readonly Clash[]): Keymap {
  return clashes.reduce((changed, { command, binding }) => {
    const kept = keysIn(changed, command).filter((key) => key !== binding);
    return withKeys(changed, command, kept);
  }, keymap);
}
