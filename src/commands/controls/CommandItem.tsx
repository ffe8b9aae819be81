import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { canRun } from "../command";
import { commandById, runCommand } from "../registry";
import { CommandKeys } from "./CommandKeys";
import { grow } from "../../ui/styles/layout.css";
import { MenuItem } from "../../ui/menus/Menu";

/** Left out of the menu while the command cannot run. */
export function CommandItem({ id, children }: { id: string; children?: ReactNode }): ReactNode {
  const command = commandById(id);
  const shown = useValue(() => command !== undefined && canRun(command));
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
