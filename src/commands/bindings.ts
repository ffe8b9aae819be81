import { value } from "../ui/value";
import { applies, type Command } from "./command";
import { keysIn } from "./keymap/changes";
import { DEFAULT_KEYMAP, type Keymap } from "./keymap/keymap";

/** The registry fills this. Readers do not import it, since it imports every pane and they import these. */
export const declared$ = value<readonly Command[]>([]);
export const keymap$ = value<Keymap>(DEFAULT_KEYMAP);

export const allCommands = (): Command[] => declared$.get().filter((command) => command.exists?.() ?? true);
export const keysOf = (command: Command): readonly string[] => keysIn(keymap$.get(), command);

const commandById = (id: string): Command | undefined => declared$.get().find((command) => command.id === id);

/** The key to show for a command, as the user has mapped it. */
export function bindingOf(id: string): string | undefined {
  const command = commandById(id);
  return command && keysOf(command)[0];
}

export function runCommand(id: string): void {
  const command = commandById(id);
  if (command && applies(command)) command.run();
}
