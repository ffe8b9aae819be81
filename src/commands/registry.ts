import { value } from "../ui/value";
import type { Command } from "./command";
import { dispatch } from "./dispatch";
import { chosenKeys, keysIn, yieldedKeys } from "./keymap/changes";
import { DEFAULT_KEYMAP, type Keymap } from "./keymap/keymap";

/** Something of the user's, such as a strategy, that the palette finds by its title. */
export interface PaletteItem {
  id: string;
  group: string;
  title: string;
  detail: string;
  open: () => void;
}

export const keymap$ = value<Keymap>(DEFAULT_KEYMAP);
export const builtInCommands$ = value<readonly Command[]>([]);
/** One command for each order line that the user has saved to a key. */
export const savedLineCommands$ = value<readonly Command[]>([]);
const paletteItemLists: (() => PaletteItem[])[] = [];

export function registerCommands(commands: readonly Command[]): void {
  builtInCommands$.set([...builtInCommands$.peek(), ...commands]);
}

export function registerPaletteItems(lists: readonly (() => PaletteItem[])[]): void {
  paletteItemLists.push(...lists);
}

export const paletteItems = (): PaletteItem[] => paletteItemLists.flatMap((list) => list());

const registered = (): Command[] => [...builtInCommands$.get(), ...savedLineCommands$.get()];

export const allCommands = (): Command[] => registered().filter((command) => command.exists?.() ?? true);

/** Every key press asks for every command's keys, so they are worked out once for each keymap. */
let known = { sources: [] as unknown[], chosen: [] as Command[], keys: new WeakMap<Command, readonly string[]>() };

export function keysOf(command: Command): readonly string[] {
  const keymap = keymap$.get();
  const sources = [keymap, builtInCommands$.get(), savedLineCommands$.get()];
  if (sources.some((source, at) => source !== known.sources[at])) {
    // A default yields only to keys that the user chose, and few commands have any.
    known = { sources, chosen: registered().filter((other) => chosenKeys(keymap, other)), keys: new WeakMap() };
  }
  const keys = known.keys.get(command) ?? keysIn(keymap, known.chosen, command);
  known.keys.set(command, keys);
  return keys;
}

/** Says which of a command's default keys the user has given to something else, if any. */
export function whyYielded(command: Command): string | undefined {
  const [first] = yieldedKeys(keymap$.get(), registered(), command);
  return first && `You gave its key to ${first.command.title}`;
}

export const commandById = (id: string): Command | undefined => registered().find((command) => command.id === id);

/** The key to show for a command, as the user has mapped it. */
export function bindingOf(id: string): string | undefined {
  const command = commandById(id);
  return command && keysOf(command)[0];
}

export function runCommand(id: string): void {
  const command = commandById(id);
  if (command) dispatch(command);
}
