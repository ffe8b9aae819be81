import { useValue } from "@legendapp/state/react";
import { lazy, type ReactNode } from "react";
import type { Protection } from "../../../protocol/automation";
import { automation$, shownStateOf } from "../../state/trading/automation";
import { isLive } from "../../state/connection";
import { chip } from "../../ui/controls/controls.css";
import type { Pane } from "../pane";
import { automationCommands as commands, dialogs } from "./commands";
import { followAutomations, rowList } from "./list";

function Count({ state, look }: { state: Protection["state"]; look?: "alarm" | "notice" }): ReactNode {
  const count = useValue(() => automation$.get()?.protections.filter((one) => shownStateOf(one) === state).length);
  return count ? <span className={look && chip({ look })}>{`${count} ${state}`}</span> : null;
}

/** Stays in sight however the list is scrolled. */
function Summary(): ReactNode {
  const lock = useValue(() => {
    const state = automation$.get();
    if (state && !isLive()) return "Out of date";
    return state?.haltedAt ? "Halted" : state?.lossLocked && "Loss lock";
  });
  return (
    <>
      {lock && <span className={chip({ look: "alarm" })}>{lock}</span>}
      <Count state="blocked" look="alarm" />
      <Count state="retrying" look="alarm" />
      <Count state="unprotected" look="notice" />
      <Count state="selling" />
      <Count state="protected" />
    </>
  );
}

export const automationsPane: Pane = {
  id: "automations",
  title: "Automations",
  key: "a",
  path: "automations",
  Body: lazy(() => import("./Automations")),
  Summary,
  commands: Object.values(commands),
  list: rowList,
  start() {
    dialogs.preload();
    return followAutomations();
  },
};
