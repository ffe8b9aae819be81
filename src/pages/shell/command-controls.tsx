import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { applies, type Command } from "../../commands/command";
import { commands, keysOf } from "../../commands/registry";
import { Keys } from "../../ui/Keys";
import { grow } from "../../ui/layout.css";
import { MenuItem } from "../../ui/Menu";

const commandCalled = (id: string): Command | undefined => commands.find((command) => command.id === id);

export const runCommand = (id: string): void => commandCalled(id)?.run();

/** The keys that run a command now, after any remapping. */
export function CommandKeys({ id }: { id: string }): ReactNode {
  const binding = useValue(() => {
    const command = commandCalled(id);
    return command && keysOf(command)[0];
  });
  return binding && <Keys binding={binding} />;
}

/** Left out of the menu while the command does not apply. */
export function CommandItem({ id, children }: { id: string; children?: ReactNode }): ReactNode {
  const command = commandCalled(id);
  const shown = useValue(() => command !== undefined && applies(command));
  if (!shown) return null;
  return (
    <MenuItem onSelect={() => runCommand(id)}>
      <span className={grow}>{children ?? command?.title}</span>
      <span aria-hidden>
        <CommandKeys id={id} />
      </span>
    </MenuItem>
  );
}
