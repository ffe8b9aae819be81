import type { Command } from "../command";
import { type Keymap, lineId, type SavedLine } from "./keymap";

export interface Clash {
  command: Command;
  binding: string;
}

const begins = (whole: string, start: string): boolean => `${whole} `.startsWith(`${start} `);

const isLine = ({ id }: Command): boolean => id.startsWith("line.");

/** Commands of different panes never hear the same key press. */
const areRivals = (one: Command, other: Command): boolean =>
  one.id !== other.id && !(one.pane && other.pane && one.pane !== other.pane);

const overlap = (one: string, other: string): boolean => begins(one, other) || begins(other, one);

/** The keys that the user gave a command. Undefined if it was left with its defaults. */
export const chosenKeys = ({ keys }: Keymap, command: Command): readonly string[] | undefined =>
  keys[command.id] ?? (isLine(command) ? command.keys : undefined);

/** A command's default keys that yield to one of the user's own, each with the command that has that key. */
export function yieldedKeys(keymap: Keymap, all: readonly Command[], command: Command): Clash[] {
  if (chosenKeys(keymap, command)) return [];
  return (command.keys ?? []).flatMap((binding) => {
    const owner = all.find(
      (other) => chosenKeys(keymap, other)?.some((key) => overlap(key, binding)) && areRivals(command, other),
    );
    return owner ? { command: owner, binding } : [];
  });
}

/** The keys that run a command. A default that comes with a later release never takes a key that the user has bound. */
export function keysIn(keymap: Keymap, all: readonly Command[], command: Command): readonly string[] {
  const yielded = yieldedKeys(keymap, all, command).map(({ binding }) => binding);
  return chosenKeys(keymap, command) ?? (command.keys ?? []).filter((key) => !yielded.includes(key));
}

/** Other commands' keys that equal this one, or where either is a prefix of the other. */
export function clashesOf(keymap: Keymap, all: readonly Command[], command: Command, wanted: string): Clash[] {
  return all
    .filter((other) => areRivals(command, other))
    .flatMap((other) => keysIn(keymap, all, other).map((binding) => ({ command: other, binding })))
    .filter(({ binding }) => overlap(binding, wanted));
}

/** Defaults yield, so only keys that the user chose can conflict, as two in an imported keymap may. */
export function conflictsOf(keymap: Keymap, all: readonly Command[], command: Command): Clash[] {
  return (chosenKeys(keymap, command) ?? []).flatMap((own) => clashesOf(keymap, all, command, own));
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

export function withoutClashes(keymap: Keymap, all: readonly Command[], clashes: readonly Clash[]): Keymap {
  return clashes.reduce((changed, { command, binding }) => {
    const kept = keysIn(changed, all, command).filter((key) => key !== binding);
    return withKeys(changed, command, kept);
  }, keymap);
}
