import type { ComponentProps, ReactNode } from "react";
import type { Command } from "../../commands/command";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { Button } from "./Button";
import * as css from "./PaneBar.css";

/** A row of buttons along the foot of a pane. */
export function PaneBar({ children }: { children: ReactNode }): ReactNode {
  return <div className={css.bar}>{children}</div>;
}

/** Runs a command, and shows its key where the pane has room. */
export function CommandButton({
  command,
  children,
  ...props
}: { command: Command } & ComponentProps<typeof Button>): ReactNode {
  return (
    <Button look="quiet" scale="small" onClick={() => command.run()} {...props}>
      {children}
      <span className={css.keys} aria-hidden>
        <CommandKeys id={command.id} />
      </span>
    </Button>
  );
}
