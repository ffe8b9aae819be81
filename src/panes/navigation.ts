import { Signal } from "../../protocol/signal";
import { focusPane } from "../state/focus";
import type { PaneId } from "../state/layout";

/** The shell listens, and puts the pane's path in the address bar. */
export const wentToPane = new Signal<PaneId>();

export function goToPane(pane: PaneId): void {
  focusPane(pane);
  wentToPane.emit(pane);
}
