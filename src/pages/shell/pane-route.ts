import type { RouterHistory } from "@tanstack/react-router";
import { type Cancel, together } from "../../../protocol/base/clock";
import { paneById, panes } from "../../panes";
import { focusPane } from "../../state/layout/focus";
import { HOME_PANE } from "../../state/layout/layout";
import { focusedPane$ } from "../../ui/focus";

/** Keeps the address bar and the focused pane in sync, whichever of the two changes. */
export function followPaneRoute(history: RouterHistory): Cancel {
  const inDashboard = (): boolean => history.location.pathname.split("/")[1] === "dashboard";

  function write(): void {
    const { pathname, search, hash } = history.location;
    const path = `/dashboard/${paneById(focusedPane$.peek()).path}`;
    if (inDashboard() && pathname !== path) history.replace(path + search + hash, { writtenByTerminal: true });
  }

  function read(): void {
    if (!inDashboard()) return;
    const path = history.location.pathname.split("/")[2]?.toLowerCase();
    focusPane(panes.find((pane) => pane.path === path)?.id ?? HOME_PANE);
    write();
  }

  read();
  return together(
    focusedPane$.onChange(write),
    // Ignore our own history writes, which could pull the focus back from a pane that the user has since chosen.
    history.subscribe(({ action, location }) => {
      if (action.type !== "REPLACE" || !("writtenByTerminal" in location.state)) read();
    }),
  );
}
