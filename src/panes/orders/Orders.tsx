import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect } from "react";
import { CommandButton } from "../../commands/controls/CommandButton";
import { focusedPane$, restoreFocus } from "../../ui/focus";
import { pushRight } from "../../ui/styles/layout.css";
import { PaneBar } from "../../ui/controls/PaneBar";
import { orderCommands as commands } from "./commands";
import { Daily } from "./Daily";
import { choices$, describeChoices } from "./filter";
import { History } from "./History";
import { view$ } from "./lists";
import * as css from "./orders.css";

export default function Orders(): ReactNode {
  const view = useValue(() => view$.get());
  const filtered = useValue(() => describeChoices(choices$.get()) !== "");
  // The list that had the focus has just gone.
  useEffect(() => {
    if (focusedPane$.peek() === "orders" && document.activeElement === document.body) restoreFocus();
  }, [view]);
  return (
    <>
      <div className={css.body}>{view === "history" ? <History /> : <Daily />}</div>
      <PaneBar>
        <CommandButton command={commands.switchView}>{view === "history" ? "P&L by day" : "History"}</CommandButton>
        <CommandButton command={commands.filter}>Filter</CommandButton>
        {filtered && <CommandButton command={commands.clear}>Clear</CommandButton>}
        <CommandButton command={commands.export} className={pushRight}>
          Export CSV
        </CommandButton>
      </PaneBar>
    </>
  );
}
