import { value } from "../ui/value";
import type { Command } from "./command";
import { dispatch } from "./dispatch";
import { keysIn } from "./keymap/changes";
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
export const keysOf = (command: Command): readonly string[] => keysIn(keymap$.get(), command);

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
