import type { ComponentProps, ReactNode } from "react";
import { Button } from "../../ui/controls/Button";
import * as css from "../../ui/controls/PaneBar.css";
import type { Command } from "../command";
import { dispatch } from "../dispatch";
import { CommandKeys } from "./CommandKeys";

/** Runs a command, and shows its key where the pane has room. */
export function CommandButton({
  command,
  children,
  ...props
}: { command: Command } & ComponentProps<typeof Button>): ReactNode {
  return (
    <Button look="quiet" scale="small" onClick={() => dispatch(command)} {...props}>
      {children}
      <span className={css.keys} aria-hidden>
        <CommandKeys id={command.id} />
      </span>
    </Button>
  );
}
