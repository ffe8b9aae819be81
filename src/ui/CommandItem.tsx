import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { declared$ } from "../commands/bindings";
import { applies, type Command } from "../commands/command";
import { CommandKeys } from "../commands/CommandKeys";
import { grow } from "./layout.css";
import { MenuItem } from "./Menu";

const commandCalled = (id: string): Command | undefined => declared$.peek().find((command) => command.id === id);

export const runCommand = (id: string): void => commandCalled(id)?.run();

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
