import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { declared$ } from "../bindings";
import { applies, type Command } from "../command";
import { CommandKeys } from "./CommandKeys";
import { grow } from "../../ui/styles/layout.css";
import { MenuItem } from "../../ui/menus/Menu";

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
