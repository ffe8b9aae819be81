import { value } from "../state/value";
import type { Command } from "./command";

/** The registry fills this. Readers do not import it, since it imports every pane and they import these. */
export const declared$ = value<readonly Command[]>([]);
/** The user's keys, by command id. An empty list leaves a command with none. */
export const remapped$ = value<Readonly<Partial<Record<string, readonly string[]>>>>({});

export const keysOf = (command: Command): readonly string[] => remapped$.get()[command.id] ?? command.keys ?? [];

/** The key to show for a command, as the user has mapped it. */
export function bindingOf(id: string): string | undefined {
  const command = declared$.get().find((candidate) => candidate.id === id);
  return command && keysOf(command)[0];
}
