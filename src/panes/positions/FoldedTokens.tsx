import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { foldedCount$, foldedOpen$, foldedStatus$, toggleFolded } from "../../state/trading/positions";
import { RowButton } from "../../ui/controls/Button";
import { classes } from "../../ui/styles/classes";
import { counted } from "../../ui/display/format";
import { grow } from "../../ui/styles/layout.css";
import { clipped } from "../../ui/styles/text.css";
import * as css from "./Positions.css";

const WHILE_OPEN = {
  loading: "reading them…",
  failed: "they could not be read",
  read: "move to one to price it",
};

/** Stands for the received tokens that have no price, and opens them. */
export function Folded(): ReactNode {
  const count = useValue(() => foldedCount$.get());
  const open = useValue(() => foldedOpen$.get());
  const status = useValue(() => foldedStatus$.get());
  if (count === 0) return null;
  return (
    <div className={css.folded}>
      <span className={classes(grow, clipped)} role="status">
        {counted(count, "received token")} · {open ? WHILE_OPEN[status] : "not priced, and not in the totals"}
      </span>
      <RowButton aria-expanded={open} onClick={toggleFolded}>
        {open ? "Fold" : "Show"} <CommandKeys id="positions.folded" />
      </RowButton>
    </div>
  );
}
