import type { ReactNode } from "react";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import * as css from "./wallets.css";

/** A command's keys, left out where there is no keyboard. */
export function Hint({ id }: { id: string }): ReactNode {
  return (
    <span className={css.keyHint} aria-hidden>
      <CommandKeys id={id} />
    </span>
  );
}
